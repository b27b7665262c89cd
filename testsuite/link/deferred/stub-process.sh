# The program gets the process as the caller set it up, whether or not the stub has to link first.
gild_only
only_on x86_64
compile main.c <<'END'
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int count, char **words, char **variables)
{
    char line[4096];
    int open[16];
    for (int i = 0; i < 16; i++) open[i] = fcntl(i, F_GETFD);
    FILE *out = fopen(getenv("REPORT"), "w");
    for (int i = 0; i < 16; i++) fprintf(out, "descriptor %d %d\n", i, open[i]);
    while (*words) fprintf(out, "word <%s>\n", *words++);
    while (*variables) fprintf(out, "variable %s\n", *variables++);
    fprintf(out, "umask %o children %d in %s\n", umask(0), waitpid(-1, 0, WNOHANG), getcwd(0, 0));
    fprintf(out, "input %s\n", open[0] == 0 && fgets(line, sizeof line, stdin) ? line : "none");
    for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
        if (strstr(line, "Name:") || strstr(line, "Pnd:") || strstr(line, "SigBlk") || strstr(line, "SigIgn"))
            fputs(line, out);
    fclose(out);
    if (count == 2) raise(SIGUSR2);
    return 42;
}
END
mkdir plain stub elsewhere
$CC main.o -o plain/prog

plainly() { env -i REPORT=../report 'ODD=a b' "$1" '' 'two words' '*' <<<typed 5</dev/null; }
renamed() { (export REPORT=../report && exec -a other "$1" </dev/null); }
masked() { env -i --block-signal=CHLD,INT --ignore-signal=PIPE REPORT=../report "$1" </dev/null; }
reaping() { env -i --ignore-signal=CHLD REPORT=../report "$1" </dev/null; }
closed() { env -i REPORT=../report "$1" <&- >&- 2>&-; }
for way in plainly renamed masked reaping closed; do
    $CC main.o -Wl,--deferred,-M -o stub/prog
    for kind in plain stub stub; do
        ln -sfn $kind current
        (cd elsewhere && expect_status 42 $way ../current/prog >../printed 2>/dev/null)
        expect_output '' cat printed
        if [[ $kind == plain ]]; then mv report expected; else diff expected report; fi
    done
done

# The program's own libraries are kept from the linker, which has one of this name.
echo damaged >elsewhere/libz.so.1
REPORT=report LD_LIBRARY_PATH=$PWD/elsewhere expect_status 42 stub/prog </dev/null 2>/dev/null
REPORT=report expect_status $((128 + 12)) stub/prog die </dev/null 2>/dev/null
