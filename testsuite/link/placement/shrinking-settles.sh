# A jump that would be in reach only while it is long ends up long, though a script answers each change with another.
use_made_up_target
compile code.s <<'EOF'
    .text
    .globl _start
_start:
    .byte 0xe9
    .reloc ., R_X86_64_PLT32, destination - 4
    .reloc ., R_X86_64_NONE
    .long 0
    .section .end, "ax"
    .globl destination
destination:
    mov $60, %eax
    mov $42, %edi
    syscall
EOF
echo 'SECTIONS { . = 0x400000; .text : { *(.text) } .end 0x400084 : { *(.end) } }' >fixed.ld
echo 'SECTIONS { . = 0x400000; .text : { *(.text) } .end (SIZEOF(.text) == 5 ? 0x400010 : 0x400800) : { *(.end) } }' >flips.ld
for script in fixed.ld flips.ld; do
    $LD code.o -T $script -o prog
    expect_status 42 run ./prog
    expect_equal "$(section_size prog .text)" 5
done
