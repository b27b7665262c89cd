# With --noinhibit-exec, a duplicate in IR is a warning like any other, and the first definition counts.
only_on x86_64
needs_dynamic_build
compile first.c -flto <<<'int value(void) { return 1; }'
compile second.c -flto <<<'int value(void) { return 2; }'
compile main.c -flto <<<'int value(void); int main(void) { return value(); }'
$CC -flto main.o first.o second.o -Wl,--noinhibit-exec -o prog 2>messages
expect_match value cat messages
expect_status 1 run ./prog
