# Even a weak definition in an object beats a library's, and the library then uses it too.
shared_library lib.so <<<'int value(void) { return 1; } int relay(void) { return value(); }'
compile weak.c <<<'__attribute__((weak)) int value(void) { return 2; }'
compile main.c <<<'int value(void), relay(void); int main(void) { return 10 * value() + relay(); }'
$CC main.o ./lib.so weak.o -o prog
expect_status 22 run ./prog
