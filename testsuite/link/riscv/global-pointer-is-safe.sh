# A LUI stays for a load in another section that the global pointer does not reach, and the code that sets the
# global pointer does not count from it.
only_on riscv64
echo 'SECTIONS { .text 0x400000 : { *(.text*) } .sdata 0x800004 : { __global_pointer$ = . + 0x800; *(.sdata*) } }' >script
# check SETUP DEFINITION: the variable's first word is the last that the global pointer reaches.
check() {
    compile start.s <<END
    .globl _start
_start: $1
    lui a1, %hi(pair); lw a2, %lo(pair)(a1); j cold
    .section .text.unlikely, "ax"
cold: lw a0, %lo(pair + 4)(a1); add a0, a0, a2; li a7, 93; ecall
    .section .sdata, "aw"; .skip 4092
    .section .sdata.pair, "aw"; $2
pair: .word 1, 6
END
    $LD -T script start.o -o prog
    expect_status 7 run ./prog
}
careful='.option push; .option norelax; lla gp, __global_pointer$; .option pop'
check "$careful" '.type pair, @object; .size pair, 8'
unlike_gnu_ld "it trusts only a variable's size, and needs .option norelax around the setup"
check "$careful" '.balign 8'
check 'lla gp, __global_pointer$' '.balign 8'
check 'lla t0, __global_pointer$; mv gp, t0' '.balign 8'
