# A program that defines only walk@OLD does not capture a library's calls of its own plain walk.
shared_library lib.so <<<'int walk(void) { return 2; } int outer(void) { return walk(); }'
compile main.c -fPIC <<'EOF'
int walk(void) { return 1; }
__asm__(".symver walk, walk@OLD");
int outer(void);
int main(void) { return 10 * walk() + outer(); }
EOF
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.o ./lib.so -o prog
    expect_status 12 run ./prog
done
