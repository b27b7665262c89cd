# A jump that would be in reach only while it is long ends up long, though a script answers each change with another.
only_on riscv64
gild_only
compile code.s <<'EOF'
    .text
    .globl _start
_start:
    tail destination
    .section .end, "ax"
destination:
    li a0, 42
    li a7, 93
    ecall
EOF
echo 'SECTIONS { . = 0x400000; .text : { *(.text) } .end (SIZEOF(.text) == 8 ? 0x400010 : 0x800000) : { *(.end) } }' >flips.ld
$LD code.o -T flips.ld -o prog
expect_status 42 run ./prog
expect_equal "$(section_size prog .text)" 8

# Padding that cannot give its alignment is an error.
compile short.s <<<'.text; .option norelax; .globl _start; _start: c.nop; .reloc ., R_RISCV_ALIGN, 4; .long 0x13; ret'
expect_error 'short.o.*8 bytes takes 6 bytes of padding.*only 4' -- $LD short.o -Ttext=0x400000 -o refused
compile outside.s <<<'.text; .globl _start; _start: .reloc ., R_RISCV_ALIGN, 62; ret'
expect_error 'outside.o.*R_RISCV_ALIGN.*outside its section' -- $LD outside.o -o refused
