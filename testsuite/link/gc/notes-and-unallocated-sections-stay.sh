# Notes and unallocated sections stay, but a reference from debug information keeps nothing alive.
compile start.s <<'EOF'
.text
.globl _start
_start: nop
.section .text.dead,"ax"
dead: nop
.section .note.mine,"a",@note
.balign 4
.long 4, 0, 0x333; .string "own"
.section .debug_mine,""
.dc.a dead
.section .remarks,""
.byte 7
EOF
$LD --gc-sections start.o -o prog
expect_match 'own .*0x00000333' $READELF -n prog
expect_output 07 section_bytes prog .remarks
expect_no_match ' dead$' $NM prog
