# With a script that names no entry point, the program starts at "start".
compile boot.s <<<'.text; .globl start, _start; .long 0; start: .long 0; _start: .long 0'
echo 'SECTIONS { .text 0x1000 : { *(.text) } }' >script.ld
$LD -T script.ld boot.o -o prog
expect_match 'Entry point address: +0x1004$' $READELF -h prog
