# A script's regions, load addresses, data and symbols are in the map.
bare_start
compile data.s <<<'.data; .globl value; value: .long 1'
cat >layout.ld <<'END'
MEMORY { ROM (rx) : ORIGIN = 0x100000, LENGTH = 64K  RAM (w!x) : ORIGIN = 0x800000, LENGTH = 4K }
SECTIONS {
    .text : { *(.text) } >ROM
    .data : { BYTE(7) . = ALIGN(16); start.o(.data) data.o(.data) data_end = .; LONG(0x1234) } >RAM AT>ROM
}
END
$LD start.o data.o -T layout.ld -Map=map -o prog
expect_match '^ROM +0x0*100000 +0x0*10000 +xr$' cat map
expect_match '^RAM +0x0*800000 +0x0*1000 +w!x$' cat map
expect_match '^\.data +0x0*800000 +0x18 load address 0x0*1000' cat map
expect_output $'0x1 BYTE 0x7\n0xf\n0x4 data.o\nvalue\ndata_end\n0x4 LONG 0x1234' \
    sed -nE '/^\.data/,/^$/{ / 0x0 | \. = /d; s/^ .*0x0*8000[0-9a-f]{2} +//; T; s/ = .*| $//; p }' map
