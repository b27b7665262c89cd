# Under -z notext a pointer in a read-only section is left to the loader; -z text refuses it.
compile table.s <<<'.section .rodata; .balign 8; .globl table; table: .dc.a value'
shared_library lib.so table.o -Wl,-z,notext <<'EOF'
int value = 34;
extern int *const table;
int read_table(void) { return *table; }
EOF
expect_match TEXTREL $READELF -d lib.so
compile main.c <<<'int read_table(void); int main(void) { return read_table(); }'
$CC main.o ./lib.so -o prog
expect_status 34 run ./prog
expect_error 'read-only|-fPIC' table.o -- $LD -shared -z text table.o -o refused.so
