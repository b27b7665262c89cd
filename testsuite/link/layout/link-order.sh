# SHF_LINK_ORDER sections are placed in the order of the sections that they describe.
compile start.s <<'EOF'
.section .text.first,"ax"
.globl _start
_start: nop
.section .text.second,"ax"
second: nop
.section notes,"ao",@progbits,second,unique,1
.byte 2
.section notes,"ao",@progbits,_start,unique,2
.byte 1
EOF
$LD start.o -o prog
expect_output 0102 section_bytes prog notes

# That is their order in the output, however it came about.
echo 'SECTIONS { .text : { *(.text.second) *(.text.first) } }' >rules.ld
$LD start.o -T rules.ld -o prog
expect_output 0201 section_bytes prog notes
compile early.s <<'EOF'
.section .text.early,"ax"
early: nop
.section notes,"ao",@progbits,early
.byte 0
EOF
$LD start.o early.o --sort-section=name -o prog
expect_output 000102 section_bytes prog notes
