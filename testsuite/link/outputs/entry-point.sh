# The entry point is _start, or the symbol or address that -e gives.
compile start.s <<<'.text; .globl _start, other; nop; _start: nop; other: nop'
entry() {
    echo $(($($READELF -h $1 | awk '/Entry point/ { print $4 }')))
}
$LD start.o -o usual
expect_output "$(symbol_address usual _start)" entry usual
$LD start.o -e other -o named
expect_output "$(symbol_address named other)" entry named
$LD start.o --entry=0x1234 -o numeric
expect_output $((0x1234)) entry numeric
