# An output of terabytes is refused at once, also where there is no disk to be too small for it.
gild_only
only_on x86_64 sparc64
compile start.s <<'END'
.text; .globl _start; _start: nop
.section .gap, "aw", @nobits; .skip 1 << 45
.section .after, "aw", @progbits; .byte 1
END
echo 'SECTIONS { .text : { *(.text) } .gap : { *(.gap) } .after : { *(.after) } }' >gap.ld
expect_error 'cannot write prog' -- $LD -T gap.ld start.o -o prog
expect_error 'cannot write /dev/null' 'must fit in memory' -- timeout 20 $LD -T gap.ld start.o -o /dev/null
