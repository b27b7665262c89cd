# SEGMENT_START gives the value of -Ttext, -Tdata or -Tbss, and the option then leaves the section to the script.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .head:ax:4:00000000 .text:ax:4:00000000 .data:aw:4:01020304
link_with prog a.o -Ttext=0x200000 -Tdata=0x400000 <<<'SECTIONS {
  . = SEGMENT_START("text", 0x100000); .head : { *(.head) } .text : { *(.text) } .data : { *(.data) } }'
expect_addresses prog a_0=0x200000 a_1=0x200004 a_2=0x400000
$LD -e 0 -T script.ld a.o --section-start=.text=0x200000 -o prog
expect_addresses prog a_0=0x100000 a_1=0x200000

unlike_gnu_ld "the spelling with a dot is gold's"
sed -i 's/"text"/".text"/' script.ld
$LD -e 0 -T script.ld a.o -Ttext=0x200000 -o prog
expect_addresses prog a_0=0x200000 a_1=0x200004
