# Code that cannot move is refused in a library or PIE, with the advice to recompile.
only_on x86_64
compile fixed.c -fno-pie <<<'int value; int *address(void) { return &value; } int main(void) { return 0; }'
expect_error R_X86_64_32 fixed.o value '-fPI[CE]' -- $CC -shared fixed.o -o lib.so
expect_error R_X86_64_32 fixed.o '-fPI[CE]' -- $CC -pie fixed.o -o prog
compile near.c -fpie <<<'int value; int get(void) { return value; }'
expect_error R_X86_64_PC32 near.o value -fPIC -- $CC -shared near.o -o lib.so
compile tls.c -fpie <<<'static __thread int value; int next(void) { return value++; }'
expect_error R_X86_64_TPOFF32 tls.o -- $CC -shared tls.o -o lib.so
