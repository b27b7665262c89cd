# Sections that are not loaded are joined in order, and those marked SHF_EXCLUDE are dropped.
bare_start
compile one.s <<<'.section .remarks,""; .byte 1, 2; .section .private,"e"; .byte 9'
compile two.s <<<'.section .remarks,""; .byte 3'
$LD start.o one.o two.o -o prog
expect_output 010203 section_bytes prog .remarks
expect_output 0 section_address prog .remarks
expect_no_match '\.private|\.note\.GNU-stack' $READELF -S prog
