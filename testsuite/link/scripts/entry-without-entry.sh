# With a script that names no entry point, the program starts at "start". As in gold, "_start" beats that.
compile boot.s <<<'.text; .globl start; .long 0; start: .long 0'
echo 'SECTIONS { .text 0x1000 : { *(.text) } }' >script.ld
$LD -T script.ld boot.o -o prog
expect_match 'Entry point address: +0x1004$' $READELF -h prog

unlike_gnu_ld "only its default script names _start"
bare_start
$LD -T script.ld boot.o start.o -o prog
expect_match "Entry point address: +$(printf 0x%x "$(symbol_address prog _start)")\$" $READELF -h prog
