# ADRP and ADD become NOP and ADR if the address is within 1 MiB of the ADR, and are right on both sides of that.
only_on aarch64
unlike_gnu_ld 'it leaves them as they are'
compile code.s <<'EOF'
.macro take name, offset, to=x0
.type \name, @function
\name: adrp x0, start + (\name - start) + 4 + \offset
add \to, x0, :lo12:start + (\name - start) + 4 + \offset
.size \name, 8
.endm
.globl _start
_start:
start:
take last, 0xfffff
take beyond, 0x100000
take first, -0x100000
take before, -0x100001
take other_register, 0, x1
EOF
$LD code.o -o prog
target_of() { echo $((16#$(disassemble prog "$1" | awk '$2 == "adr" { print $4 }'))); }
expect_that "$(target_of last) == $(symbol_address prog last) + 4 + 0xfffff"
expect_that "$(target_of first) == $(symbol_address prog first) + 4 - 0x100000"
expect_match nop disassemble prog first
for name in beyond before other_register; do
    expect_match adrp disassemble prog $name
done
for option in --no-relax --emit-relocs; do
    $LD code.o $option -o prog
    expect_match adrp disassemble prog last
done
