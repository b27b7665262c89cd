# .preinit_array runs before every constructor, in each kind of program.
compile main.c -fPIC <<'EOF'
static int trace;
static void earliest(void) { trace = trace * 10 + 1; }
__attribute__((constructor(101))) static void early(void) { trace = trace * 10 + 2; }
static void (*entry)(void) __attribute__((used, section(".preinit_array"))) = earliest;
int main(void) { return trace; }
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -o prog
    expect_status 12 run ./prog
done
