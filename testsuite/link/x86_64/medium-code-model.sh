# Large data goes behind the rest, so that small data stays within reach of 32-bit offsets.
only_on x86_64
cat >large.c <<'EOF'
char huge[3L << 30], common_huge[1 << 20] __attribute__((common));
char filled[1 << 17] = { 1 };
const char constant[1 << 17] = { 2 };
int touch(int index) { return ++huge[sizeof huge - 1] + common_huge[index] + filled[index] + constant[index]; }
EOF
compile main.c <<<'int touch(int); static int small; int main(void) { small = 33; return small + touch(0); }'
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode -mcmodel=medium large.c main.o -o prog
    expect_status 37 run ./prog
done
