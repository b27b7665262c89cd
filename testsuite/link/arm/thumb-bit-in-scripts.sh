# A script's expressions see the even address of a Thumb function, and a symbol that is computed from that
# function alone is a Thumb function again.
only_on armhf
compile start.s <<'END'
    .syntax unified; .thumb; .globl _start, f, f_end; .type _start, %function; .type f, %function
_start: bl in_rom; bx lr
    .section .f, "ax"
f:  nop; nop; bx lr
f_end:
    .section .pointers, "a"
    .word alias, plus_one, inside, chosen, chained, size
END
cat >script <<'END'
SECTIONS {
    .text 0x1000 : { *(.text) }
    .f 0x2000 : { *(.f) }
    .vectors 0x3000 : { LONG(f) LONG(f + 1) LONG(f | 1) LONG(inside + 1) }
    .pointers : { *(.pointers) }
}
alias = f; plus_one = f + 1; inside = f + 4; chosen = f_end ? f : _start; chained = inside + 1;
size = f_end - f;
in_rom = 0x8000;
END
$LD -T script start.o -o prog
expect_output 00200000012000000120000005200000 section_bytes prog .vectors
expect_output 012000000120000005200000012000000520000006000000 section_bytes prog .pointers
# An even number is the address of ARM code.
expect_match 'blx.*<in_rom>' $OBJDUMP -d prog
