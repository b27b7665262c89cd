# A note or a retained section keeps what it points at, even if it is not loaded.
compile start.s <<'EOF'
.text
.globl _start
_start: nop
.section .text.noted,"ax"
noted: nop
.section .text.retained,"ax"
retained: nop
.section .note.entry,"",@note
.balign 4
.long 4, 4, 0x333; .string "own"; .long noted
.section .manifest,"R"
.long retained
EOF
$LD --gc-sections start.o -o prog
expect_match ' noted$' $NM prog
expect_match ' retained$' $NM prog
