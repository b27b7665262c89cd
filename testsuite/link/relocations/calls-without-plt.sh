# Code compiled with -fno-plt calls through the GOT in every kind of program.
compile helper.c -fPIC <<<'int helper(void) { return 33; }'
compile main.c -O2 -fPIC -fno-plt <<'EOF'
int helper(void), puts(const char *);
__attribute__((noinline)) int tail_call(void) { return helper(); }
int main(void) { puts("called"); return helper() - tail_call(); }
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o helper.o -o prog
    expect_output called run ./prog
done
