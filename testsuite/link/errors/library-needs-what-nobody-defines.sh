# A program is refused if its library needs a symbol that nothing defines, unless that is allowed.
shared_library lib.so <<<'int absent(void); int relay(int call) { return call && absent(); }'
compile main.c <<<'int relay(int); int main(void) { return relay(0); }'
expect_error absent undefined lib.so -- $CC main.o ./lib.so -o prog
$CC main.o ./lib.so -Wl,--allow-shlib-undefined -o prog
run ./prog
