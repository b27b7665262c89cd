# An absolute symbol keeps its value in a program that is loaded at a random address.
compile constant.s <<<'.globl constant; .hidden constant; constant = 0x1234'
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern char constant[];
char *stored = constant;
int main(void) { printf("%p\n", stored); }
EOF
if ! on x86_64; then
    unlike_gnu_ld "GNU ld relocates absolute symbols on this target"
fi
$CC -pie main.o constant.o -o prog
expect_output 0x1234 run ./prog
