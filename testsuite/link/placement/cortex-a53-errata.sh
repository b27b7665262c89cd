# With the options, no sequence of either erratum is left, and the program does the same. Data that looks like one stays.
only_on aarch64
gild_only
compile code.s <<'EOF'
.macro at_page_offset offset
    b 1f
    .p2align 12
    .skip \offset
1:
.endm
    .globl _start, lookalike, ten
_start:
    mov x0, #0
    mov x5, #1
    at_page_offset 0xff8
    adrp x1, ten
    str xzr, [sp, #-16]
    ldr x2, [x1, :lo12:ten]
    add x0, x0, x2
    at_page_offset 0xffc
    adrp x1, ten
    stp xzr, xzr, [sp, #-16]
    add x0, x0, #1
    ldr x2, [x1, :lo12:ten]
    add x0, x0, x2
    at_page_offset 0xff8            // The first load may be relaxed away, and then the second ends the sequence.
    adrp x1, :got:ten
    str xzr, [sp, #-16]
    ldr x2, [x1, :got_lo12:ten]
    ldr x3, [x1]
    ldr x2, [x2]
    add x0, x0, x2
    ldr x3, [sp]
    madd x0, x2, x5, x0
    str x3, [sp, #-16]
    umaddl x0, w5, w5, x0
    mov x8, #93
    svc #0
    .p2align 12
    .skip 0xff8
lookalike:
    .word 0x90000001, 0xf90003ff, 0xf9400022, 0x9b050040
    .data
    .p2align 3
    .quad 0
ten:
    .quad 10
EOF
both=(--fix-cortex-a53-843419 --fix-cortex-a53-835769)
$LD code.o -o plain
expect_equal "$(count_errata plain)" "3 2"
for options in "" --no-relax --emit-relocs; do
    $LD code.o "${both[@]}" $options -o prog
    expect_equal "$(count_errata prog)" "0 0"
    expect_status 42 run ./prog
    expect_match '^ *[0-9a-f]+:\s+f9400022' $OBJDUMP -d prog --start-address="$(symbol_address prog lookalike)" \
        --stop-address=$(($(symbol_address prog lookalike) + 16))
done
$LD code.o --fix-cortex-a53-843419 -o one
expect_equal "$(count_errata one)" "0 2"
$LD code.o "${both[@]}" --no-fix-cortex-a53-843419 -o other
expect_equal "$(count_errata other)" "3 0"

# A partial link keeps the mapping symbols, without which the final link could not find the code.
for option in -x -s; do
    $LD -r $option code.o -o partial.o
    $LD partial.o "${both[@]}" -o whole
    expect_equal "$(count_errata whole)" "0 0"
    expect_status 42 run ./whole
done

# A kept relocation goes with its instruction.
moved=$($READELF -r prog | awk '/LDST64_ABS_LO12_NC/ { print $1; exit }')
expect_match '\sldr\s+x2, \[x1' $OBJDUMP -d prog --start-address=0x"$moved" --stop-address=$((16#$moved + 4))

# The symbols of the patches leave the linker's own local symbols alone.
compile bounds.s <<<'.data; .quad __init_array_start'
$LD code.o bounds.o "${both[@]}" -o named
expect_match ' __init_array_start$' $NM named
