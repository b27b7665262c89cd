# -S drops the debug sections and keeps the symbol table.
compile main.c -g <<<'static int helper(void) { return 0; } int main(void) { return helper(); }'
$CC main.o -Wl,-S -o prog
run ./prog
expect_no_match '\.debug_' $READELF -S prog
expect_match ' t helper$' $NM prog
