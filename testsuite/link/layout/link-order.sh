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
