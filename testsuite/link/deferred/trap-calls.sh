# With trap, a program links without some functions. Calling one prints its name and dies of SIGABRT.
gild_only
cat >main.c <<'END'
#include <signal.h>
#include <stdio.h>
#include <unistd.h>
void called(void), in_tail(void), also_pointed_at(void);
__attribute__((weak)) void optional(void);
__attribute__((visibility("hidden"))) void hidden(void);
void (*volatile pointer)(void) = also_pointed_at;
__attribute__((noinline)) void tail_call(void) { in_tail(); }
static void handle(int number) { write(2, "handled\n", 8); }
int main(int count, char **words)
{
    sigset_t all;
    sigfillset(&all);
    switch (*words[1]) {
    case 'c': called(); break;
    case 't': tail_call(); break;
    case 'p': pointer(); break;
    case 'P': also_pointed_at(); break;
    case 'h': hidden(); break;
    case 'b': sigprocmask(SIG_BLOCK, &all, 0); signal(SIGABRT, SIG_IGN); called(); break;
    case 's': signal(SIGABRT, handle); called(); break;
    }
    printf("%d %d\n", optional == 0, pointer == also_pointed_at);
}
END
expect_trap() {
    expect_status 134 run ./prog "$1" 2>messages
    expect_match "^gild: call to undefined function: $2\$" cat messages
}
for mode in "${ALL_MODES[@]}" "-flto" "-Wl,--unresolved-symbols=ignore-all,--emit-relocs" \
    "-fPIC -fno-plt -pie -Wl,--gc-sections,--icf=all,-z,now,-E"; do
    $CC -O2 -w $mode main.c -Wl,--unresolved-symbols=trap,--fatal-warnings -o prog
    expect_output "1 1" run ./prog none
    expect_trap call called
    expect_trap tail in_tail
    expect_trap pointer also_pointed_at
    expect_trap hidden hidden
    expect_trap blocked called
    expect_trap signal called
    expect_output 1 grep -c handled messages
done
expect_no_match 'called|in_tail' exported_symbols prog
expect_error called -- $CC -w main.c -Wl,--unresolved-symbols=trap,--unresolved-symbols=report-all -o other

if on x86_64; then
    $CC -g -w main.c -Wl,--unresolved-symbols=trap -o prog
    debug prog 'run call' backtrace >session
    expect_match '^#0 .* in called ' cat session
    expect_match '^#1 .* in main .*main.c:15' cat session
fi
