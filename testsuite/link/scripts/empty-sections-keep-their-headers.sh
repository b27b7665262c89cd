# An empty section that the script names and an input has can be found in the output, but moves nothing.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .first:a:1:01 .last:a:1:02
compile empty.s <<<'.section .empty,"a"; .balign 64'
link_with prog a.o empty.o <<<'SECTIONS {
  . = 0x1000000; .first : { *(.first) } .empty : { *(.empty) } .absent : { *(.absent) } .last : { *(.last) } }'
expect_addresses prog a_0=0x1000000 a_1=0x1000001
expect_equal '1000000@1000000:2/2:R' "$(loads prog)"
expect_no_match absent $READELF -S prog
expect_output '' sh -c "$STRIP prog -o stripped 2>&1"
$OBJCOPY -O binary stripped image
expect_equal 0102 "$(file_bytes image)"

unlike_gnu_ld 'it leaves empty sections out'
expect_match ' \.empty  *PROGBITS' $READELF -S prog
$LD -e 0 -T script.ld a.o empty.o --separate-debug-file -o split
expect_equal "$(section_address prog .last)" "$(section_address split .last)"
expect_match ' \.empty  *PROGBITS' $READELF -S split
