# A program and its library agree on a function's address, also where the program's PLT entry stands for it.
shared_library lib.so <<<'int function(void) { return 30; } void *address(void) { return function; }'
cat >main.c <<'EOF'
int function(void);
void *address(void);
int (*stored)(void) = function;
int main(void) { return address() == function && address() == stored ? stored() : 1; }
EOF
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.c ./lib.so -o prog
    expect_status 30 run ./prog
done
