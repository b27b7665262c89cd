# A library without .gnu.hash serves as an input.
shared_library libold.so -Wl,--hash-style=sysv <<<'int value(void) { return 16; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
$CC main.o ./libold.so -o prog
expect_status 16 run ./prog
