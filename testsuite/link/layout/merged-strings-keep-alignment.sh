# A string that is merged with a less aligned copy keeps its alignment, and may bear a global name.
compile loose.s <<<'.section .rodata.str1.1,"aMS",@progbits,1; .string "x", "same text"'
compile strict.s <<'EOF'
.section .rodata.str1.32,"aMS",@progbits,1
.balign 32
.string "first"
.balign 32
.globl aligned
aligned: .string "same text"
EOF
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern const char aligned[];
int main(void) { printf("%s %lu\n", aligned, (unsigned long)aligned % 32); }
EOF
$CC main.o loose.o strict.o -o prog
expect_output "same text 0" run ./prog
