# Each absolute relocation takes the values at the ends of its range, and refuses those beyond.
only_on x86_64
bare_start
link_with() {
    compile value.s <<<".globl value; value = $2"
    compile field.s <<<".section field,\"a\"; .reloc ., R_X86_64_$1, value; .skip $3"
    $LD start.o field.o value.o -o prog
}
expect_field() {
    link_with $1 $2 $((${#3} / 2))
    expect_output $3 section_bytes prog field
}
expect_overflow() {
    expect_error "R_X86_64_$1\\b" 'out of range' field.o -- link_with $1 $2 4
}
expect_field 64 0x8877665544332211 1122334455667788
expect_field 32 0xffffffff ffffffff
expect_overflow 32 0x100000000
expect_overflow 32 -1
expect_field 32S 0x7fffffff ffffff7f
expect_field 32S -0x80000000 00000080
expect_overflow 32S 0x80000000
expect_overflow 32S -0x80000001
expect_field 16 0xffff ffff
expect_field 16 -0x8000 0080
expect_overflow 16 0x10000
expect_field 8 0xff ff
expect_field 8 -0x80 80
expect_overflow 8 0x100
