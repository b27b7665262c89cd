# A common symbol is not undefined, so it does not keep an --as-needed library that comes before it.
shared_library libvalue.so <<<'int value = 5;'
compile main.c -fcommon <<<'int value; int main(void) { return value; }'
$CC -Wl,--as-needed ./libvalue.so main.o -o prog
expect_status 0 run ./prog
expect_no_match libvalue needed_libraries prog
