# A library's weak reference stays weak and dynamic, so it finds a definition if the program has one.
shared_library lib.so <<<'int hook(void) __attribute__((weak)); int ask(void) { return hook ? hook() : 1; }'
compile main.c <<<'int ask(void); int main(void) { return ask(); }'
compile hook.c <<<'int hook(void) { return 2; }'
$CC main.o ./lib.so -o without
expect_status 1 run ./without
$CC main.o hook.o ./lib.so -o with
expect_status 2 run ./with
