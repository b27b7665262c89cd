# Without a plugin to compile it, an object that holds only compiler IR is refused, with the reason.
gild_only
bare_start
compile slim.c -flto -fno-fat-lto-objects <<<'int value(void) { return 1; }'
expect_error slim.o 'LTO|IR|-flto' -- $LD start.o slim.o -o prog
clang -c -flto slim.c -o bitcode.o
expect_error bitcode.o 'LTO|IR|-flto|bitcode' -- $LD start.o bitcode.o -o prog
