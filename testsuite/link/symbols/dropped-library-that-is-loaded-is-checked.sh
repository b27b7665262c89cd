# A library that --as-needed drops is still loaded if another needs it, so its references must be met.
shared_library libinner.so <<<'int missing(void); int inner(void) { return missing(); }'
shared_library libouter.so -Wl,--no-as-needed ./libinner.so <<<'int outer(void) { return 3; }'
compile main.c <<<'int outer(void); int main(void) { return outer(); }'
compile missing.c <<<'int missing(void) { return 1; }'
expect_error libinner.so missing -- $CC main.o -Wl,--as-needed ./libinner.so ./libouter.so -o prog
$CC main.o missing.o -Wl,--as-needed ./libinner.so ./libouter.so -o prog
expect_status 3 run ./prog
