# An IFUNC has the same address whether it is taken directly, through the GOT or from initialised
# data, and a call through any of them reaches the function.
compile scale.c -fPIC <<'EOF'
static int triple(int x) { return 3 * x; }
static void *choose(void) { return triple; }
int scale(int) __attribute__((ifunc("choose")));
EOF
compile got.c -fPIC <<<'int scale(int); void *via_got(void) { return scale; }'
cat >main.c <<'EOF'
#include <stdio.h>
int scale(int);
void *via_got(void);
int (*stored)(int) = scale;
int main(void) {
    int (*volatile direct)(int) = scale, (*loaded)(int) = via_got();
    printf("%d %d %d %d ", scale(1), direct(2), stored(3), loaded(4));
    printf("%d %d\n", direct == stored, direct == loaded);
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.c got.o scale.o -o prog
    expect_output "3 6 9 12 1 1" run ./prog
done
