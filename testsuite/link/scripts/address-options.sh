# The options that give addresses hold, with and without a script, and a program so placed runs.
source "${TEST_SCRIPT%/*}/common.bash"
compile main.c -fPIC <<<'int value = 5; const int constant = 2; int main(void) { return value + *(volatile int *)&constant; }'
$CC -no-pie main.o -Wl,-Ttext=0x2000000,-Tdata=0x3000000,--section-start=.bss=0x4000000 -o prog
expect_status 7 run ./prog
expect_that "$(section_address prog .text) == 0x2000000 && $(section_address prog .data) == 0x3000000"
expect_that "$(section_address prog .bss) == 0x4000000"

pieces a .text:ax:4:00000000 .data:aw:4:01020304
link_with prog a.o -Tdata=0x5000 -Ttext-segment=0x200000 <<<'SECTIONS {
  . = SEGMENT_START("text-segment", 0x1000); .text : { *(.text) } .data 0x9000 : { *(.data) } }'
expect_addresses prog a_0=0x200000 a_1=0x5000

$LD -e 0 -N -Ttext=0x7c00 a.o -o prog
expect_equal '7c00@7c00:8/8:RWE' "$(loads prog)"
$LD -e 0 -n -Ttext=0x7c00 a.o -z max-page-size=0x1000 -o prog
expect_addresses prog a_0=0x7c00 a_1=0x8c04
expect_that "$(section_offset prog .text) < 0x200"

gild_only
$CC -no-pie main.o -Wl,-Trodata-segment=0x5000000 -o prog
expect_status 7 run ./prog
expect_that "$(section_address prog .rodata) == 0x5000000"
expect_match 'both writable and executable' $LD -e 0 -N a.o --warn-rwx-segments -o prog
