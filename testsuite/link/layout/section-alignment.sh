# Every input section keeps its alignment in memory, whatever comes before it.
compile odd.c <<<'char odd_data = 1, odd_zero; const char odd_constant = 1;'
compile main.c -fPIC <<'EOF'
#include <stdio.h>
char data[3] __attribute__((aligned(4096))) = "a";
char zeroed[3] __attribute__((aligned(2048)));
const char constant[3] __attribute__((aligned(256))) = "c";
__attribute__((aligned(512))) void code(void) {}
static int excess(const void *volatile address, int alignment) { return (unsigned long)address % alignment; }
int main(void) {
    printf("%d %d %d %d\n", excess(data, 4096), excess(zeroed, 2048), excess(constant, 256), excess(code, 512) & ~1);
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode odd.o main.o -o prog
    expect_output "0 0 0 0" run ./prog
done
