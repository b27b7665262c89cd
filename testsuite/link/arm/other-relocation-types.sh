# The types that the general comparison leaves out give the same bytes as in GNU ld, also after -r. A value
# that does not fit is an error.
only_on armhf
compile probes.s <<'EOF'
    .syntax unified; .arch armv7-a; .fpu vfpv3; .globl _start, far, near, behind, small
behind: .word 0
_start:
    .irp symbol, far, behind
    .irp last, "ldr r0, [r0, #:pc_g2:(\symbol)]", "ldrh r0, [r0, #:pc_g2:(\symbol)]", "vldr s0, [r0, #:pc_g2:(\symbol)]", "add r0, r0, #:pc_g2:(\symbol)"
    add r0, pc, #:pc_g0_nc:(\symbol - 8); add r0, r0, #:pc_g1_nc:(\symbol - 4); \last
    .endr
    .endr
    .irp symbol, near, behind
    add r0, pc, #:pc_g0:(\symbol - 8); add r0, r0, #:pc_g1:(\symbol)
    ldr r0, [pc, #:pc_g0:(\symbol - 8)]; ldr r0, [r0, #:pc_g1:(\symbol)]
    ldrh r0, [pc, #:pc_g0:(\symbol - 8)]; ldrh r0, [r0, #:pc_g1:(\symbol)]
    vldr s0, [pc, #:pc_g0:(\symbol - 8)]; vldr s0, [r0, #:pc_g1:(\symbol)]
    .endr
    .reloc ., R_ARM_ABS12, small; ldr r0, [r1]
    .thumb
    .reloc ., R_ARM_THM_PC8, near; .inst.n 0x48ff
    .reloc ., R_ARM_THM_JUMP6, near; .inst.n 0xb100
    nop; nop; .p2align 2
near: .word 0
    .data; far: .word 0
EOF
link="-Ttext=0x10000 -Tdata=0x345678 --defsym=small=0x44"
mkdir unmarked
$GNU_LD $link probes.o -o unmarked/prog
$LD $link probes.o -o prog
expect_equal "$(section_bytes prog .text)" "$(section_bytes unmarked/prog .text)"
$LD -r probes.o -o partial.o
$LD $link partial.o -o prog
expect_equal "$(section_bytes prog .text)" "$(section_bytes unmarked/prog .text)"

gild_only
expect_error 'R_ARM_LDRS_PC_G2.*cannot hold' 'R_ARM_ALU_PC_G2' -- $LD ${link/0x345678/0x7f3f5f7c} probes.o
compile short.s <<<'.thumb; .globl _start; _start: .reloc ., R_ARM_THM_ABS5, small; ldr r0, [r1]'
$LD $link short.o -o prog
expect_match ^486c section_bytes prog .text
expect_error 'R_ARM_THM_ABS5.*out of range' -- $LD ${link/0x44/0x80} short.o
compile static-base.s <<<'.globl _start; _start: .word _start(sbrel)'
expect_error 'static-base.o.*relocation' -- $LD static-base.o
