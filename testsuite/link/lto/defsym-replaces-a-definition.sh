# The compiler does not inline a function from another file that --defsym replaces, nor fold such a constant.
compile old.c -fPIE -O2 -flto <<<'int answer(void) { return 1; } const int constant = 1;'
compile new.c -fPIE -O2 -flto <<<'int better(void) { return 2; } const int other = 3;'
compile call.c -fPIE -O2 -flto <<<'int answer(void); int main(void) { return answer(); }'
compile read.c -fPIE -O2 -flto <<<'extern const int constant; int main(void) { return constant; }'
$CC -O2 -flto call.o old.o new.o -Wl,--defsym=answer=better -o prog
expect_status 2 run ./prog

unlike_gnu_ld "it lets the constant be folded"
$CC -O2 -flto read.o old.o new.o -Wl,--defsym=constant=other -o prog
expect_status 3 run ./prog

for attribute in weak 'visibility("hidden")'; do
    compile old.c -fPIE -O2 -flto <<<"__attribute__(($attribute)) int answer(void) { return 1; }"
    $CC -O2 -flto call.o old.o new.o -Wl,--defsym=answer=better -o prog
    expect_status 2 run ./prog
done
