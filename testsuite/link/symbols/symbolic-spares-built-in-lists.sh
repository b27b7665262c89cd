# What --dynamic-list-data and its kin name stays preemptible under -Bsymbolic, also in the loader's eyes.
compile lib.c -fPIC <<'EOF'
int value = 1, type __asm__("_ZTI4Type") = 10, allocate __asm__("_Znwm") = 100;
int sum(void) { return value + type + allocate; }
EOF
compile main.c -fPIC <<'EOF'
int value = 2, type __asm__("_ZTI4Type") = 20, allocate __asm__("_Znwm") = 200;
int sum(void);
int main(void) { return sum(); }
EOF
for case in data:222 cpp-typeinfo:121 cpp-new:211; do
    $CC -shared lib.o -Wl,-Bsymbolic,--dynamic-list-${case%:*} -o lib.so
    $CC main.o ./lib.so -o prog
    expect_status ${case#*:} run ./prog
done
