# Two definitions are an error even though the compiler would see only one.
only_on x86_64
compile a.c -flto <<<'int twice(void) { return 1; } int main(void) { return twice(); }'
compile b.c -flto <<<'int twice(void) { return 2; }'
expect_error twice a.o b.o -- $CC -flto a.o b.o
