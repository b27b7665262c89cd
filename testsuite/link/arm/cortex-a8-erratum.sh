# No wide branch lies across the end of a page and leads back into it, and the program still works. Data that
# looks like such a branch stays as it is.
only_on armhf
compile start.s <<'EOF'
    .syntax unified; .thumb; .globl _start; .type _start, %function
    .macro page; b.w 1f; .p2align 12; .endm
    .macro at_end instruction:vararg
1:  b.w 3f; 2: adds r0, #1; bx r4; .arm; 5: add r0, #1; bx lr; .thumb
    .skip 4086 - 16
3:  adr.w r4, 4f + 1; cmp.w r0, r0
    \instruction
4:
    .endm
    .p2align 12
_start: movs r0, #0; page
    at_end b.w 2b; page
    at_end beq.w 2b; page
    at_end bne.w 2b; page
    at_end bl 2b; page
    at_end blx 5b; page
1:  movs r7, #1; svc 0
    .p2align 12; .skip 4090; .globl data; data: .short 0xf1b0, 0x0f00, 0xf7ff, 0xbf00
EOF
$LD start.o -o fixed
$LD start.o --no-fix-cortex-a8 -o unfixed
expect_status 4 run ./fixed
expect_status 4 run ./unfixed
count_affected() {
    $OBJDUMP -d --no-show-raw-insn "$1" | grep -cE '^ +([0-9a-f]+)ffe:\s+b[a-z.]*\s+\1[0-9a-f]{3} ' || true
}
expect_output 5 count_affected unfixed
expect_output 0 count_affected fixed
expect_match b0f1000ffff700bf section_bytes fixed .text
