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

if on x86_64 && [[ -z $PEER ]]; then
    compile traced.c -Wa,--gsframe <<<'void traced(void) {}'
    $OBJCOPY --remove-relocations=.sframe traced.o
    $LD start.o traced.o -o prog
    expect_match ' traced$' $NM prog
fi
