# --retain-symbols-file leaves only the listed definitions in the symbol table.
compile main.c <<<'static int quiet(void) { return 2; } int loud(void) { return quiet(); } int main(void) { return loud(); }'
echo loud >list
$CC main.o -Wl,--retain-symbols-file=list -o prog
expect_status 2 run ./prog
expect_match ' T loud' $NM prog
expect_no_match ' (quiet|main)$' $NM prog
