# An --as-needed library that comes before its user is still searched before the C library.
unlike_gnu_ld 'it drops the library'
shared_library libown.so <<<'int control(void) { return 0; } int rand(void) { return 42; }'
compile main.c <<<'int control(void), rand(void); int main(void) { return control() + rand(); }'
$CC -L. -Wl,--as-needed,-rpath,. -lown main.o -o prog
expect_status 42 run ./prog
