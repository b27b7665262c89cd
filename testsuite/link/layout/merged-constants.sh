# Equal fixed-size constants are stored once, and keep their alignment.
for name in one two; do
    compile $name.s <<EOF
.section .rodata.cst16,"aM",@progbits,16
.balign 16
.ascii "$name has this one"
.Lshared: .ascii "sixteen in both."
.data
.balign 8
.globl $name
$name: .dc.a .Lshared + 8
EOF
done
compile main.c <<'EOF'
#include <stdio.h>
extern const char *one, *two;
int main(void) { printf("%d %.8s %lu\n", one == two, two, (unsigned long)two % 16); }
EOF
$CC main.o one.o two.o -o prog
expect_output "1 in both. 8" run ./prog
expect_output 1 count_text prog "sixteen in both."
