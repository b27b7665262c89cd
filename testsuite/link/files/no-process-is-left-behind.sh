# In a container, a link leaves no orphan, which would stay a zombie if the first process collects none.
gild_only
only_on x86_64
unshare -rpf --mount-proc true || skip 'cannot make a PID namespace'
compile adopt.c <<'END'
#include <sys/wait.h>
#include <unistd.h>
/* As the first process, runs a command, and exits with 3 if that leaves any process behind. */
int main(int count, char **arguments)
{
    int status;
    pid_t child = fork();
    if (child == 0)
        _exit(execvp(arguments[1], arguments + 1));
    if (waitpid(child, &status, 0) != child || status != 0)
        return 1;
    return waitpid(-1, &status, WNOHANG | __WALL) == -1 ? 0 : 3;
}
END
$CC adopt.o -o adopt
in_container() {
    unshare -rpf --mount-proc ./adopt "$@"
}
expect_status 3 in_container sh -c 'true & exec true'
for value in 1 2; do
    compile main.c <<<"char large[4 << 20] = { 1 }; int main(void) { return $value; }"
    for option in --no-incremental --incremental --deferred; do
        in_container $CC main.o -Wl,--threads=3,$option -o prog$option
        in_container sh -c "./prog$option; test \$? = $value"
    done
done
