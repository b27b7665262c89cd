# The loader finds every symbol, and no other, through either hash table.
printf 'int symbol_%d = %d;\n' {1..500}{,} | compile lib.c -fPIC
compile main.c <<'EOF'
#include <dlfcn.h>
#include <stdio.h>
int main(void) {
    void *library = dlopen("./lib.so", RTLD_NOW);
    int right = 0, absent = 0;
    for (int i = 1; i <= 600; i++) {
        char name[32];
        sprintf(name, "symbol_%d", i);
        int *value = dlsym(library, name);
        right += value && *value == i;
        absent += !value;
    }
    printf("%d %d\n", right, absent);
}
EOF
for pair in gnu:GNU_HASH sysv:HASH "both:GNU_HASH HASH"; do
    $CC -shared lib.o -Wl,--hash-style="${pair%:*}" -o lib.so
    $CC main.o -Wl,--hash-style="${pair%:*}" -o prog
    expect_output "500 100" run ./prog
    expect_equal "${pair#*:}" "$($READELF -d lib.so | grep -oE '[A-Z_]*HASH' | sort | xargs)"
done
