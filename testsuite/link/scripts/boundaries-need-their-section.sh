# __start_NAME bounds the output section NAME. If a script puts the table elsewhere, the symbol is undefined,
# rather than the start of an empty table.
source "${TEST_SCRIPT%/*}/common.bash"
pieces entries table:aw:4:01020304 .init_array:aw:8:0000000000000000
compile strong.s <<<'.data; .long __start_table, __stop_table'
compile weak.s <<<'.section .rodata,"a"; .weak __start_table; .long __start_table'
compile array.s <<<'.data; .long __init_array_start'
echo 'SECTIONS { . = 0x1000; .rodata : { *(.rodata) } .data : { *(.data table .init_array) } }' >script.ld
expect_error 'undefined.*__start_table' -- $LD -e 0 -T script.ld entries.o strong.o -o prog
$LD -e 0 -T script.ld entries.o weak.o -o prog
expect_output 00000000 section_bytes prog .rodata

expect_error __init_array_start -- $LD -e 0 -T script.ld entries.o array.o -o failed

unlike_gnu_ld 'it says nothing'
compile array.s <<<'.data; .weak __init_array_start; .long __init_array_start'
$LD -e 0 -T script.ld entries.o array.o -o prog 2>messages
expect_match 'warning: .*init_array.* is placed in .data, so __init_array_start' cat messages
