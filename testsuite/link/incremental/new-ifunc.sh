# An update adds PLT entries for IFUNCs, and all objects still agree on the address of each.
gild_only
export CXX=$CC
for mode in "${STATIC_MODES[@]}"; do
    compile functions.c "${mode% *}" <<'EOF'
#define DEFINE(name, number) \
    static int plain_##name(void) { return number; } \
    static void *choose_##name(void) { return plain_##name; } \
    int name(void) __attribute__((ifunc("choose_" #name)));
DEFINE(pointed_at, 1) DEFINE(called, 20) DEFINE(late, 300)
EOF
    compile main.c "${mode% *}" <<'EOF'
#include <stdio.h>
int pointed_at(void), called(void), value(int (*)(void));
int (*pointer)(void) = pointed_at;
int main(void) { printf("%d\n", pointer() + called() + value(called)); }
EOF
    valued() { compile value.c "${mode% *}" <<<"int called(void), late(void); int value(int (*given)(void)) { $1; }"; }
    valued 'return 0'
    $CC $mode main.o value.o functions.o -o prog -Wl,--incremental
    valued 'return late()'
    expect_update $mode main.o value.o functions.o -o prog
    expect_output 321 run ./prog
    valued 'static int (*volatile own)(void) = called, (*volatile other)(void) = late; return (own == given) * 4000 + (other == late) * other()'
    expect_update $mode main.o value.o functions.o -o prog
    expect_output 4321 run ./prog
done
