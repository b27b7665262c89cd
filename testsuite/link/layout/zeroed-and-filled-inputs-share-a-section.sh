# One output section can take both NOBITS and PROGBITS inputs.
compile zeroed.s <<<'.section mixed,"aw",@nobits; .balign 4; .globl zeroed; zeroed: .skip 64'
compile filled.s <<<'.section mixed,"aw",@progbits; .balign 4; .globl filled; filled: .long 21'
compile main.c <<<'extern int zeroed[16], filled; int main(void) { return zeroed[15] + filled; }'
for order in "zeroed.o filled.o" "filled.o zeroed.o"; do
    $CC main.o $order -o prog
    expect_status 21 run ./prog
done
