# The tables of --print-size agree with the output and with each other, and savings are exact.
gild_only
compile parts.s <<'END'
.section .text.one,"ax"; .globl one; one: .fill 40, 1, 1
.section .text.two,"ax"; .globl two; two: .fill 40, 1, 1
.section .text.dead,"ax"; .fill 100
.section .bss.pool,"aw",@nobits; .globl pool; pool: .zero 5000
END
compile strings.s <<<'.section .rodata.str,"aMS",@progbits,1; .globl first, second; first: .asciz "again"; second: .asciz "again"'
bare_start
$AR rcs libparts.a parts.o
$LD start.o strings.o libparts.a -u one -u two -u pool -u first -u second --gc-sections --icf=all --print-size -o prog >sizes
row() { grep -F -- "  $1" sizes | awk '{ print $1, $2, $3, $4, $5 }' | uniq; }
expect_output '5040 40 0 0 5000' row libparts.a
expect_output '100 100 0 0 0' row collection
expect_output '40 40 0 0 0' row folding
expect_output '6 0 6 0 0' row merging
expect_match "^$(($(section_size prog .text))) " row .text
expect_equal 1 "$(grep ' total$' sizes | head -n 3 | uniq | wc -l)"
