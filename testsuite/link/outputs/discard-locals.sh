# -X drops the assembler's temporary labels, and -x every local symbol.
compile start.s -Wa,--keep-locals <<<'.text; .globl _start; _start: nop; helper: nop; .Ltemporary: nop'
expect_match Ltemporary $READELF -s start.o
$LD -X start.o -o some
expect_match ' helper$' $READELF -s some
expect_no_match Ltemporary $READELF -s some
$LD -x start.o -o none
expect_no_match 'helper|Ltemporary' $READELF -s none
expect_match ' _start$' $READELF -s none
