# A PROVIDE that is needed takes what it uses from an archive. One that is not needed takes nothing.
compile fallback.c -fPIC <<<'int helper(void); int fallback(void) { return helper() + 1; }'
compile helper.c -fPIC <<<'int helper(void) { return 8; }'
compile spare.c -fPIC <<<'int spare(void) { return 0; }'
$AR rcs lib.a helper.o fallback.o spare.o
compile main.c -fPIC <<<'int handler(void); int main(void) { return handler(); }'
echo 'PROVIDE(handler = fallback); PROVIDE(unused = spare);' >script.ld
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o script.ld lib.a -o prog
    expect_status 9 run ./prog
    expect_no_match ' spare$' $NM prog
done

gild_only
echo 'PROVIDE(between = fallback); PROVIDE(handler = between);' >chain.ld
$CC main.o chain.ld lib.a -o prog
expect_status 9 run ./prog
if on x86_64; then
    compile fallback.c -O2 -flto <<<'int fallback(void) { return 5; }'
    gcc-ar rc ir.a fallback.o
    $CC -flto main.o script.ld ir.a -o prog
    expect_status 5 run ./prog
fi
