# An archive without an index still yields just the members that are needed.
unlike_gnu_ld "GNU ld wants an index"
compile value.c <<<'int value(void) { return 9; }'
compile idle.c <<<'int idle(void) { return 0; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
$AR rcS lib.a idle.o value.o
$CC main.o lib.a -o prog
expect_status 9 run ./prog
expect_no_match ' idle$' $NM prog
