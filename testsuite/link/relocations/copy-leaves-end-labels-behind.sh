# The label at the end of a library's table is no name for the variable that happens to follow it.
compile table.s <<'EOF'
.data
.balign 4
.globl table, table_end, counter
table: .long 1, 2
table_end:
.type counter, @object
.size counter, 4
counter: .long 5
EOF
compile length.c -fPIC <<<'extern int table[], table_end[]; int length(void) { return table_end - table; }'
compile main.c -fno-pie <<<'extern int counter; int length(void); int main(void) { return length() == 2 ? counter : 0; }'
$CC -shared table.o length.o -o libtable.so
$CC -no-pie main.o ./libtable.so -o prog
expect_status 5 run ./prog
