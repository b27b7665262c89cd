# An undefined symbol that no relocation uses is no error.
compile start.s <<<'.text; .globl _start, never_used; _start: nop'
expect_match ' U never_used$' $NM start.o
$LD start.o -o prog
expect_match ' T _start$' $NM prog
