# SUBALIGN can move a pointer off the grid of words that packed relocations count in.
only_on x86_64 i386
compile pointers.s <<EOF
.section .pointers.1,"aw"
.balign $WORD_SIZE
.globl first, second
first: .dc.a first
.byte 0
.section .pointers.2,"aw"
.balign $WORD_SIZE
second: .dc.a second
EOF
compile main.c -fPIC <<<'extern void *first, *second; int main(void) { return first != &first || second != &second; }'
echo 'SECTIONS { .pointers : SUBALIGN(2) { *(.pointers.*) } } INSERT AFTER .data;' >even.ld
$CC -pie main.o pointers.o -Wl,-T,even.ld,-z,pack-relative-relocs -o prog
run ./prog
gild_only
sed 's/SUBALIGN(2)/SUBALIGN(1)/' even.ld >odd.ld
expect_error 'odd address' -- $LD -pie -e 0 pointers.o -T odd.ld -z pack-relative-relocs -o refused
