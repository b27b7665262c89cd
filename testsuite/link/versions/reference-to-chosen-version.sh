# .symver binds a reference to an older version, beside a plain reference to the default one.
echo 'V1 { }; V2 { } V1;' >map
shared_library lib.so -Wl,--version-script=map <<'EOF'
__attribute__((symver("value@V1"))) int first_value(void) { return 1; }
__attribute__((symver("value@@V2"))) int second_value(void) { return 2; }
EOF
compile main.c <<'EOF'
int value(void), chosen(void);
__asm__(".symver chosen, value@V1");
int main(void) { return 10 * chosen() + value(); }
EOF
$CC main.o ./lib.so -o prog
expect_status 12 run ./prog
