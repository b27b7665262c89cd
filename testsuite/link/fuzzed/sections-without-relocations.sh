# Collecting, and merging unwind records, need no relocations. Under UBSan, a missing list must not be indexed.
compile start.s <<'END'
.text; .globl _start; _start: nop
.section .eh_frame, "a"
.long 12, 0; .byte 1, 0, 1, 1, 0, 0, 0, 0
END
$LD start.o --gc-sections --eh-frame-hdr -o prog
expect_match ' _start$' $NM prog
$LD -r start.o -o partial.o
expect_match ' _start$' $NM partial.o
