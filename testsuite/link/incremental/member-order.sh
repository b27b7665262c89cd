# A new call can bring a member forward. That is patched only if the program cannot tell.
gild_only
only_on x86_64
# same_as_full_link BODY INPUT...: gives main() a new body.
same_as_full_link() {
    compile main.c <<<"int printf(const char *, ...), a(void), p(void); int main(void) { printf(\"%d\n\", $1); }"
    $CC main.o "${@:2}" -o full
    $CC main.o "${@:2}" -o prog -Wl,--incremental
    expect_output "$(./full)" ./prog
}
constructor() {
    echo "int puts(const char *); __attribute__((constructor)) static void start(void) { puts(\"$1\"); }"
}

compile a.c <<<"$(constructor member) int a(void) { return 1; }"
compile other.c <<<"$(constructor other) int a(void); int other(void) { return a(); }"
$AR rcs first.a a.o
same_as_full_link 0 first.a other.o first.a
same_as_full_link 'a()' first.a other.o first.a

compile a.c <<<'int n(void); int a(void) { return n(); }'
compile q.c <<<'int n(void) { return 1; }'
compile p.c <<<'__attribute__((weak)) int n(void) { return 2; } int a(void); int p(void) { return a(); }'
$AR rcs second.a a.o q.o p.o
same_as_full_link 'p()' second.a
same_as_full_link 'p() + a()' second.a

compile p.c <<<'int a(void); int p(void) { return a() + 1; }'
$AR rcs third.a a.o q.o p.o
same_as_full_link 'p()' third.a
compile main.c <<<'int a(void), p(void); int main(void) { return p() + a(); }'
$CXX main.o third.a -o prog -Wl,--incremental
compile main.c <<<'int n(void), a(void), p(void); int main(void) { return p() + a() + n(); }'
expect_update main.o third.a -o prog
expect_status 4 ./prog
