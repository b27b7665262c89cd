# A program that does not export what its library needs gets a warning, or on request an error.
unlike_gnu_ld "it always refuses"
shared_library lib.so <<<'int value(void); int relay(void) { return value(); }'
compile hidden.c <<<'__attribute__((visibility("hidden"))) int value(void) { return 1; }'
compile plain.c <<<'int value(void) { return 1; }'
compile main.c <<<'int relay(void); int main(void) { return relay(); }'
echo '{ local: value; };' >local.map
$CC main.o hidden.o ./lib.so -o warned 2>messages
expect_match 'warning: ./lib.so needs a hidden symbol, which hidden.o defines' cat messages
$CC main.o plain.o ./lib.so -Wl,--version-script=local.map -o warned 2>messages
expect_match 'warning: ./lib.so needs value, which plain.o defines' cat messages
expect_error 'lib.so needs value' hidden.o -- $CC main.o hidden.o ./lib.so -Wl,--no-allow-shlib-undefined -o prog
$CC main.o hidden.o ./lib.so -Wl,--allow-shlib-undefined,--fatal-warnings -o prog

shared_library libvalue.so <<<'int value(void) { return 2; }'
$CC main.o hidden.o -Wl,--fatal-warnings,--no-as-needed ./lib.so ./libvalue.so -o prog
expect_status 2 run ./prog
