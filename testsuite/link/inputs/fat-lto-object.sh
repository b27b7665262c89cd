# An object that has machine code beside its compiler IR links, and the IR stays out of the output.
compile main.c -flto -ffat-lto-objects <<<'int main(void) { return 13; }'
$CC -fno-lto main.o -o prog
expect_status 13 run ./prog
expect_no_match '\.gnu\.lto_' $READELF -S prog
