# A library that binds at start-up may use an IFUNC of the program, which is not relocated by then.
if on sparc64 sparc32; then
    unlike_gnu_ld "GNU ld exports the resolver"
fi
shared_library lib.so -Wl,-z,now <<<'int chosen(void); int relay(void) { return chosen() + 1; }'
compile main.c -fno-pie <<'EOF'
static int five(void) { return 5; }
static void *choose(void) { return five; }
int chosen(void) __attribute__((ifunc("choose")));
int relay(void);
int main(void) { return chosen() + relay(); }
EOF
$CC -no-pie main.o ./lib.so -o prog
expect_status 11 run ./prog
