# Patches are right in a section that is written in slices, and when an early island moves the code after it.
only_on aarch64
gild_only
sequences() {
    cat <<EOF
    .section $1, "ax"
    .p2align 2
    .globl $2
$2:
    .rept $3
    adrp x1, one
    str xzr, [sp, #-16]
    ldr x2, [x1, :lo12:one]
    add x0, x0, x2
    b .+4 * $4 + 4
    .fill $4, 4, 0
    .endr
    ret
EOF
}
sequences .text.large large 5000 128 | compile large.s
sequences .text.small small 2000 0 | compile small.s
sequences .text.last last 2000 0 | compile last.s
compile start.s <<'EOF'
    .globl _start, one
_start:
    mov x0, #-9000 + 42
    bl large
    bl small
    bl last
    mov x8, #93
    svc #0
    .data
    .p2align 3
    .quad 0
one:
    .quad 1
EOF
echo 'SECTIONS { .text 0x400000 : { *(.text) *(.text.small) *(.text.large) *(.text.last) } .data 0x800000 : { *(.data) } }' >rules.ld
for script in "" "-T rules.ld"; do
    $LD start.o large.o small.o last.o $script -o plain
    expect_match '^[1-9][0-9]+ 0$' count_errata plain
    $LD start.o large.o small.o last.o $script --fix-cortex-a53-843419 -o prog
    expect_equal "$(count_errata prog)" "0 0"
    expect_status 42 run ./prog
done
