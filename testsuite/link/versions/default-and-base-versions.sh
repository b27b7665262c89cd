# --default-symver versions exports by the soname, and a plain reference passes over "name@".
shared_library named.so -Wl,-soname,libnamed.so,--default-symver <<<'int value(void) { return 1; }'
expect_match 'value@@libnamed.so' $READELF --dyn-syms named.so
echo 'V2 { };' >map
shared_library lib.so -Wl,--version-script=map <<'EOF'
int old(void) { return 1; }
int new(void) { return 2; }
__asm__(".symver old, value@; .symver new, value@@V2");
EOF
compile main.c <<<'int value(void); int main(void) { return value(); }'
$CC main.o ./lib.so -o prog
expect_status 2 run ./prog
