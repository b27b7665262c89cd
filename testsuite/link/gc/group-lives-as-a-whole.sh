# When one section of a group is alive, so are the others.
compile start.s <<'EOF'
.section .text.start,"axG",@progbits,together,comdat
.globl _start
_start: nop
.section .rodata.companion,"aG",@progbits,together,comdat
.string "COMPANION"
.section .rodata.stranger,"aG",@progbits,apart,comdat
.string "STRANGER"
EOF
$LD --gc-sections start.o -o prog
expect_output 1 count_text prog COMPANION
expect_output 0 count_text prog STRANGER
