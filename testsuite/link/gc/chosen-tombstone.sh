# -z dead-reloc-in-nonalloc chooses the value that stands for the address of a dropped section.
gild_only
bare_start
compile data.s <<'END'
.section .text.dead, "ax"
dead: .long 0
.section .one
.long dead + 8
.section .two
.long dead
.section .other
.long dead
END
$LD start.o data.o --gc-sections -z 'dead-reloc-in-nonalloc=.[ot][nw]?=0xffffffffffffffff' \
    -z dead-reloc-in-nonalloc=.two=0x11111111 -o prog
expect_match ' ffffffff ' $READELF -x .one prog
expect_match ' 11111111 ' $READELF -x .two prog
expect_match ' 00000000 ' $READELF -x .other prog
