# An orphan .bss goes after the variables, even if the script names a .rodata that stays empty.
source "${TEST_SCRIPT%/*}/common.bash"
unlike_gnu_ld 'it puts the zeros after the code'
pieces a .text:ax:4:00000000 .data:aw:4:01020304 .bss:awb:4:00000000
link_with prog a.o <<<'SECTIONS {
  . = 0x100000; .text : { *(.text) } .rodata : { *(.rodata) } . = 0x300000; .data : { *(.data) } }'
expect_equal '100000@100000:4/4:RE 300000@300000:4/8:RW' "$(loads prog)"
