# A script may put code anywhere, and a branch may go to an absolute address.
only_on aarch64
gild_only
compile start.s <<'EOF'
    .globl _start
_start:
    mov x0, #0
    bl near_add
    bl far_add
    bl fixed_add
    mov x8, #93
    svc #0
    .section .after, "ax"
    .globl after
after:
    ret
EOF
compile adds.s <<'EOF'
    .globl near_add, far_add
    .section .near, "ax"
near_add:
    add x0, x0, #2
    ret
    .section .far, "ax"
far_add:
    add x0, x0, #30
    b near_add
    .section .fixed, "ax"
    add x0, x0, #8
    ret
EOF
cat >spread.ld <<'EOF'
SECTIONS {
    .text 0x400000 : { *(.text) text_end = .; *(.after) } =0xffffffff
    .near 0x40000000 : { *(.near) }
    .fixed 0x50000000 : { *(.fixed) }
    .far 0x1234560000 : { *(.far) }
}
EOF
$LD start.o adds.o -T spread.ld --defsym=fixed_add=0x50000000 -o prog
expect_status 42 run ./prog
expect_match ' t near_add\.thunk$' $NM prog
expect_match ' t far_add\.long_thunk$' $NM prog
# Thunks stay within their caller's rule, so the script's symbols still enclose the right things.
expect_equal "$(symbol_address prog text_end)" "$(symbol_address prog after)"
expect_that "$(symbol_address prog far_add.long_thunk) < $(symbol_address prog text_end)"

# The output is tiny, so only the symbol tells that a thunk is needed.
compile rom.s <<<'.globl rom; rom = 0x70000000'
compile call.s <<<'.globl _start; _start: bl rom'
$LD call.o rom.o -o prog
expect_match 'adrp\s+x16, 70000000' disassemble prog rom.thunk
