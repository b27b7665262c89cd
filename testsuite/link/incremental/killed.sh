# Whichever write or link is an update's last, the path holds the old program, the new one or none.
gild_only
needs_dynamic_build
only_on x86_64
printing_main
value_object 1
cp value.o old.o
compile new.c -fPIC <<<'int table[3000] = { [2999] = 2 }; int value(void) { return table[2999]; }'
$CC -### main.o value.o 2>&1 | sed -n 's/^ [^ ]*collect2 //p' | xargs printf '%s\n' >arguments
mkdir unmarked
cat >unmarked/killer.c <<'EOF'
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
static void count(void) {
    static int calls;
    if (++calls == atoi(getenv("FATAL_CALL")))
        kill(0, SIGKILL);
}
long pwritev(int file, const void *parts, int number, long offset) {
    count();
    return syscall(SYS_pwritev, file, parts, number, offset, 0L);
}
long pwritev64(int, const void *, int, long) __attribute__((alias("pwritev")));
int linkat(int from_directory, const char *from, int to_directory, const char *to, int flags) {
    count();
    return syscall(SYS_linkat, from_directory, from, to_directory, to, flags);
}
EOF
$GNU_CC -shared -fPIC unmarked/killer.c -o unmarked/killer.so

read -ra link <<<"$LD @arguments --incremental -o prog"
# link_with VERSION ARGUMENT...: links, and then hard-links the output if the build is like Cargo's.
link_with() {
    cp "$1.o" value.o
    "${link[@]}" "${@:2}"
    [[ $build == plain ]] || ln -f prog uplifted
}
for build in plain hard-linking; do
    for ((call = 1; ; call++)); do
        link_with old --incremental-full
        link_with new
        link_with old
        cp new.o value.o
        status=0
        FATAL_CALL=$call ASAN_OPTIONS=verify_asan_link_order=0 setsid -w env LD_PRELOAD=unmarked/killer.so "${link[@]}" || status=$?
        if [[ -e prog ]]; then
            cp prog survivor # The link's second process may still be dying, with the program open for writing.
            expect_match '^[12]$' ./survivor
        fi
        [[ $build == plain ]] || expect_output 1 ./uplifted
        link_with new
        expect_output 2 ./prog
        ((status != 0)) || break
    done
    expect_that "call > 4"
done
