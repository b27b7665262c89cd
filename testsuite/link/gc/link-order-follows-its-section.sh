# An SHF_LINK_ORDER section lives and dies with the section it describes, and keeps what it refers to.
compile start.s <<'EOF'
.section .text.live,"ax"
.globl _start
_start: nop
.section .text.dead,"ax"
dead: nop
.section .rodata.detail,"a"
detail: .byte 1
.section .table,"ao",@progbits,_start,unique,1
.balign 8
.dc.a detail
.section .table,"ao",@progbits,dead,unique,2
.balign 8
.dc.a dead
EOF
$LD --gc-sections start.o -o prog
expect_output $WORD_SIZE section_size prog .table
expect_match ' detail$' $NM prog
expect_no_match ' dead$' $NM prog
