# -r works on IR, both keeping it for a later link and compiling it now.
only_on x86_64
compile a.c -O2 -flto <<<'int b(void); int a(void) { return b() + 1; }'
compile b.c -O2 -flto <<<'int b(void) { return 4; }'
compile main.c <<<'int a(void); int main(void) { return a(); }'
for kind in rel nolto-rel; do
    $CC -O2 -flto -flinker-output=$kind -r a.o b.o -o both.o
    $CC main.o both.o -o prog
    expect_status 5 run ./prog
done
