# Calls go both ways between flash and RAM, which are too far apart for a branch, and keep their arguments.
only_on cortex_m0 cortex_m3
cat >main.c <<'EOF'
#include <stdio.h>
__attribute__((noipa)) int in_flash(int a, int b, int c, int d, int e) { return a + 2 * b + 3 * c + 4 * d + 5 * e; }
int in_ram(int a, int b, int c, int d, int e);
int main(void) { return printf("%d\n", in_ram(1, 2, 3, 4, 5)) < 0; }
EOF
compile ram.c -Os -Wa,--no-warn <<'EOF'
int in_flash(int, int, int, int, int);
__attribute__((section(".data.code,\"awx\"@"))) int in_ram(int a, int b, int c, int d, int e)
{
    return in_flash(e, d, c, b, a) + 100;
}
EOF
for flags in "" -Wl,--pic-veneer -mpure-code; do
    $CC $PICOLIBC -Os $flags main.c ram.o -o prog
    expect_that "$(symbol_address prog in_ram) >= $RAM"
    expect_output 135 run prog
done
