# Without a script, an image starts at 0x8000, where a boot loader puts it, and has no gap before its constants.
only_on cortex_m3
compile start.s <<<'.globl _start; _start: .word constant; .section .rodata; constant: .byte 7'
$LD start.o -o prog
$OBJCOPY -O binary prog image
expect_equal "$(od -An -tx1 image | xargs)" "04 80 00 00 07"
$LD -Ttext=0x20000000 start.o -o prog
expect_equal $(($(symbol_address prog constant))) $((0x20000004))

gild_only
expect_equal "$($READELF -l prog | grep -c LOAD)" 1
$LD -z separate-code start.o -o prog
expect_that "$(symbol_address prog constant) >= 0x9000"
$LD --verbose | sed -n '/^====/,/^====/{/^====/!p}' >default.ld
$LD -T default.ld start.o -o prog
expect_equal $(($(symbol_address prog constant))) $((0x8004))
compile reader.s <<<'.word __ehdr_start'
$LD start.o reader.o -o prog
expect_equal $(($(symbol_address prog __ehdr_start))) $((0x8000))
