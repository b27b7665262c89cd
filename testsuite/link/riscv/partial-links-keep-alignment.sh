# An aligned section stays aligned when -r has joined it to code that the final link shortens.
only_on riscv64
unlike_gnu_ld "version 2.40 loses the alignment"
compile main.c <<<'int first(void); int main(void) { return first(); }'
mkdir unmarked
for architecture in rv64gc rv64g; do
    compile first.s -march=$architecture <<<'.globl first; first: li a0, 1; tail second'
    compile second.s -march=$architecture -mno-relax <<<'.globl second; .balign 64; second: addi a0, a0, 2'
    compile third.s -march=$architecture <<<'.globl third; .option norvc; .balign 4; third: tail last'
    compile last.s -march=$architecture <<<'.globl last; .balign 16; last: addi a0, a0, 4; ret'
    echo 'SECTIONS { .text : { first.o(.text) *(.text) } }' >joined.ld
    for flags in "" -Tjoined.ld; do
        $LD -r $flags first.o second.o third.o last.o -o once.o
        $LD -r once.o -o twice.o
        $CC main.o once.o -o prog
        $CC main.o twice.o -Wl,--no-relax -o unrelaxed
        $GNU_CC main.o twice.o -o unmarked/prog
        for program in prog unrelaxed unmarked/prog; do
            expect_status 7 run $program
            expect_equal $(($(symbol_address $program second) - $(symbol_address $program first))) 64
            expect_that "$(symbol_address $program second) % 64 == 0 && $(symbol_address $program third) % 4 == 0"
            expect_that "$(symbol_address $program last) % 16 == 0"
        done
    done
done

# Code that cannot shrink gets no such relocation, which the loader of Linux's modules would refuse.
compile first.s -mno-relax <<<'tail second'
$LD -r first.o second.o -o module.o
expect_no_match R_RISCV_ALIGN $READELF -r module.o
