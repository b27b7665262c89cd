# A reference's visibility counts for name@@VERSION too, if it asks for that version.
compile define.s <<<'.data; .globl value; value: .long 1; .symver value, name@@V1'
compile use.c -fPIC <<'EOF'
extern int hidden __attribute__((visibility("hidden")));
__asm__(".symver hidden, name@V1");
int get(void) { return hidden; }
EOF
echo 'V1 { get; };' >versions
$CC -shared define.o use.o -Wl,--version-script=versions -o lib.so
expect_no_match ' name@' $READELF --dyn-syms lib.so
