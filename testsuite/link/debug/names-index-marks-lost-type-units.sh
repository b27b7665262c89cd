# Where .debug_names lists a type unit that lost to a different copy, it gets the offset that readers skip.
# Zero would send them into the first unit.
unlike_gnu_ld "it writes zero"
type_unit() {
    compile $1.s <<EOF
    .section .debug_info, "G", @progbits, signature, comdat
.Lunit: .skip $2
    .section .debug_names, "", @progbits
    .4byte .Lunit
EOF
}
type_unit kept 16
type_unit lost 20
$LD -e 0 kept.o lost.o -o prog
expect_output 00000000ffffffff section_bytes prog .debug_names
