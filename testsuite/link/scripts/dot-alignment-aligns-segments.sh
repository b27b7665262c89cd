# ". = ALIGN(N)" before a segment raises the segment's alignment, but never moves contents in the file.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .text:ax:4:00000000 .data:aw:4:01020304 .bss:awb:4:00000000
link_with prog a.o <<<'SECTIONS {
  . = 0x100000; .text : { *(.text) }
  . = ALIGN(0x400000); .data : { *(.data) }
  . = ALIGN(0x1000000); .bss : { *(.bss) } }'
expect_addresses prog a_1=0x400000 a_2=0x1000000
expect_that "$(section_offset prog .data) < 0x400000"
while read -r type offset address rest; do
    [[ $type != LOAD ]] || expect_that "($address - $offset) % ${rest##* } == 0"
done < <($READELF -l prog)
expect_output '' sh -c "$STRIP prog -o stripped 2>&1"
expect_equal "$(loads prog)" "$(loads stripped)"

unlike_gnu_ld 'it aligns only the address'
expect_match 'LOAD .* 0x1000000$' $READELF -l prog
