# An update removes surplus padding from new code, and patches fields that padding has moved in old code.
only_on riscv64
gild_only
compile caller.s <<'EOF'
.text
.globl caller
    nop
    .balign 64
caller:
    addi sp, sp, -16; sd ra, 0(sp)
    call callee
    .balign 32
1:  auipc a1, %pcrel_hi(variable)
    .balign 16
    lw a1, %pcrel_lo(1b)(a1)
    add a0, a0, a1
    ld ra, 0(sp); addi sp, sp, 16
    ret
EOF
compile main.c -fPIC <<<'int caller(void); int main(void) { return caller(); }'
# callee RESULT FILLER: each version is too large for the places of the one before.
callee() {
    compile callee.s <<EOF
.text; .globl callee, variable
.fill $2, 2, 1; .balign 32; callee: li a0, $1; ret
.data; .fill $2, 4, 0; variable: .long 2 * $1
EOF
}
for mode in -pie -no-pie; do
    callee 1 1
    $CC $mode main.o caller.o callee.o -Wl,--incremental -o prog
    expect_status 3 run ./prog
    callee 14 701
    expect_match '^incremental: updated.*linked again: 1 of' \
        $CC $mode main.o caller.o callee.o -Wl,--incremental,--stats -o prog
    expect_status 42 run ./prog
    expect_that "$(symbol_address prog callee) % 32 == 0 && $(symbol_address prog caller) % 64 == 0"
done
