# A rewrite checks the whole instruction: one that only ends like a mov, or starts like a TLS call, stays.
only_on x86_64
gild_only
# This assembler does not know type 43, R_X86_64_CODE_4_GOTPCRELX, so the object is patched.
link_load() {
    compile load.s <<EOF
.globl _start
_start: .byte $1, 0x8b, 0x05
    .reloc ., R_X86_64_GOTPCRELX, value - 4
    .long 0
.data
.globl value
value: .long 1
EOF
    python3 - "$2" <<'EOF'
import struct, sys
data = bytearray(open('load.o', 'rb').read())
data[data.index(struct.pack('<QI', 4, 41)) + 8] = int(sys.argv[1])
open('load.o', 'wb').write(data)
EOF
    $LD -pie load.o -o prog
    $OBJCOPY -O binary -j .text prog text
    od -An -tx1 -j2 -N1 text
}
for type in 41 42 43; do
    expect_output ' 8b' link_load '0x0f, 0x38' $type # movrs
done
expect_output ' 8b' link_load '0xd5, 0xc8' 43 # REX2, with an opcode of the second map
expect_output ' 8d' link_load '0xd5, 0x48' 43
expect_output ' 8d' link_load '0x90, 0x48' 42

compile large.s <<'EOF'
.globl _start, __tls_get_addr
_start: lea value@tlsgd(%rip), %rdi
    movabs $__tls_get_addr@pltoff, %rax
    add %rbx, %rax
    jmp *%rax
__tls_get_addr: ret
.section .tbss, "awT", @nobits
value: .zero 4
EOF
$LD large.o -o prog
expect_match 'jmp +\*%rax' $OBJDUMP -d prog
