# Start-up code may be put together from sections that run into each other. Thunks and patches between them are passed by.
only_on aarch64
compile start.s <<'EOF'
    .globl _start
    .section .step0, "ax"
_start:
    mov x0, #0
    bl far_add
    .section .step1, "ax"
    b 1f
    .p2align 12
    .skip 0xff8
1:  adrp x1, ten
    str xzr, [sp, #-16]
    ldr x2, [x1, :lo12:ten]
    add x0, x0, x2
    .section .step2, "ax"
    add x0, x0, #2
    mov x8, #93
    svc #0
    .skip 2 << 20                   // So much code makes the linker pad the stubs before it to whole pages.
    .section .far, "ax"
    .type far_add, %function
far_add:
    add x0, x0, #30
    ret
    .data
    .p2align 3
ten:
    .quad 10
EOF
cat >steps.ld <<'EOF'
SECTIONS {
    .text 0x400000 : { *(.step0) *(.step1) *(.step2) }
    .data 0x800000 : { *(.data) }
    .far 0x20000000 : { *(.far) }
}
EOF
$LD start.o -T steps.ld --fix-cortex-a53-843419 -o prog
expect_equal "$(count_errata prog)" "0 0"
expect_status 42 run ./prog
