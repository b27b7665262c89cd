# Each PC-relative relocation takes the distances at the ends of its range, and refuses those beyond.
only_on x86_64
bare_start
link_with() {
    compile field.s <<<".section field,\"a\"; .globl here; here: .reloc ., R_X86_64_$1, here + $2; .skip $3"
    $LD start.o field.o -o prog
}
expect_field() {
    link_with $1 $2 $((${#3} / 2))
    expect_output $3 section_bytes prog field
}
expect_overflow() {
    expect_error "R_X86_64_$1\\b" 'out of range' field.o -- link_with $1 $2 4
}
expect_field PC64 -0x100000000 00000000ffffffff
for type in PC32 PLT32; do
    expect_field $type 0x7fffffff ffffff7f
    expect_field $type -0x80000000 00000080
    expect_overflow $type 0x80000000
    expect_overflow $type -0x80000001
done
expect_field PC16 0x7fff ff7f
expect_field PC16 -0x8000 0080
expect_overflow PC16 0x10000
expect_field PC8 0x7f 7f
expect_field PC8 -0x80 80
expect_overflow PC8 0x80
expect_overflow PC8 -0x81
