# An object with more sections than fit in 16 bits links, and its symbols keep their sections.
awk 'BEGIN {
    for (i = 0; i < 66000; i++)
        printf ".section .data.cell%d,\"aw\"; .balign 4; .globl cell%d; cell%d: .long %d\n", i, i, i, i
}' | compile cells.s
compile main.c <<'EOF'
#include <stdio.h>
extern int cell7, cell65280, cell65517, cell65999;
int main(void) { printf("%d %d %d %d\n", cell7, cell65280, cell65517, cell65999); }
EOF
$CC main.o cells.o -o prog
expect_output "7 65280 65517 65999" run ./prog
