# A pointer that is aligned within its section, but not in memory, must not make the loader trap.
only_on sparc64 sparc32
shared_library lib.so <<<'int imported = 20;'
compile pointers.s <<'EOF'
        .section .data.first,"aw"
        .balign 8
        .byte 0
        .section .data.second,"aw"
        .globl pointers
pointers: .nword imported, own
EOF
compile main.c -fPIC <<'EOF'
int own = 3;
extern struct __attribute__((packed)) { int *imported, *own; } pointers;
int main(void) { return *pointers.imported + *pointers.own; }
EOF
$CC -pie main.o pointers.o ./lib.so -o prog
expect_that "$(symbol_address prog pointers) % 2 == 1"
expect_status 23 run ./prog
