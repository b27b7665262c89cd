# An --as-needed library counts even if it comes before the object that uses it, as with gold.
unlike_gnu_ld "GNU ld has dropped the library by then"
shared_library libvalue.so <<<'int value(void) { return 24; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
$CC -Wl,--as-needed ./libvalue.so main.o -o prog
expect_status 24 run ./prog
