# --fortran-common decides whether a member replaces a common symbol, and --warn-backrefs-exclude spares archives.
gild_only
compile main.c -fcommon <<<'int value; int main(void) { return value; }'
compile value.c <<<'int value = 4;'
$AR rcs lib.a value.o
$CC main.o lib.a -Wl,--fortran-common -o prog
expect_status 4 run ./prog
$CC_AS_LD main.o lib.a -Wl,--no-fortran-common -o prog
expect_status 0 run ./prog

compile user.c <<<'extern int value; int main(void) { return value; }'
strict=-Wl,--warn-backrefs,--fatal-warnings,--warn-backrefs-exclude
$CC lib.a user.o "$strict=lib.*" -o prog
$CC lib.a user.o "$strict=*(value.o)" -o prog
expect_error 'backward reference' -- $CC lib.a user.o "$strict=other.a" -o failed
