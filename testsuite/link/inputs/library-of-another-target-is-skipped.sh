# The search for a library passes over one that was built for another processor.
mkdir foreign native
other=sparc64-linux-gnu
if on sparc64 sparc32; then
    other=x86_64-linux-gnu
fi
compile value.c <<<'int value(void) { return 11; }'
$AR rcs native/libvalue.a value.o
$other-gcc -c value.c -o foreign/value.o
$other-ar rcs foreign/libvalue.a foreign/value.o
compile main.c <<<'int value(void); int main(void) { return value(); }'
$CC main.o -Lforeign -Lnative -lvalue -o prog
expect_status 11 run ./prog
