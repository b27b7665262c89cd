# R_SPARC_OLO10 adds a second constant to the low bits of an address. R_SPARC_REV32 is little-endian,
# and R_SPARC_SIZE32 and R_SPARC_SIZE64 give a symbol's size.
only_on sparc64
load() {
    compile load.s -fno-pie <<<".globl _start; _start: ld [%g1 + %lo(value) + $2], %o0"
    $1 --defsym=value=0x123457ff load.o -o $3
}
mkdir unmarked
for offset in -4096 -1 8 3072; do
    load "$LD" $offset ours
    load "$GNU_LD" $offset unmarked/theirs
    expect_equal "$(section_bytes unmarked/theirs .text)" "$(section_bytes ours .text)"
done
expect_error R_SPARC_OLO10 -- load "$LD" 3073 refused

unlike_gnu_ld 'it does not know REV32, and takes the address for SIZE32 and SIZE64'
compile reversed.s <<<'.globl _start; _start: .reloc ., R_SPARC_REV32, value + 1; .long 0'
$LD --defsym=value=0x12345677 reversed.o -o reversed
expect_equal 78563412 "$(section_bytes reversed .text)"

compile sizes.s <<'EOF'
        .globl _start
        .size _start, 12
_start: .reloc ., R_SPARC_SIZE64, _start + 1; .xword 0
        .reloc ., R_SPARC_SIZE32, _start + 2; .word 0
EOF
$LD sizes.o -o sizes
expect_equal 000000000000000d0000000e "$(section_bytes sizes .text)"
