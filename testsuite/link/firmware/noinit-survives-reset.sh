# Without a script, .persistent and .noinit lie outside what start-up code copies and clears, in whole words.
only_on cortex_m3
compile bounds.s <<'EOF'
    .globl _start; _start:
    .word __data_start, _edata, __persistent_start, __persistent_end, __bss_start__, __bss_end__, _bss_end__
    .word __noinit_start, __noinit_end, __end__, end
EOF
compile kept.s <<'EOF'
    .section .noinit.count, "aw", %nobits; .zero 2
    .section .noinit, "aw", %nobits; .zero 3
    .section .persistent.mode, "aw"; .byte 1
EOF
compile usual.s <<<'.data; .byte 1, 2; .bss; .zero 5'
# Prints the bounds, counted from the first.
bounds() {
    local name
    for name in _edata __persistent_{start,end} __bss_{start,end}__ _bss_end__ __noinit_{start,end} __end__ end; do
        echo $(($(symbol_address prog $name) - $(symbol_address prog __data_start)))
    done | xargs
}
$LD bounds.o kept.o usual.o -o prog
expect_match '^2 4 8 8 16 16 16 24 24 24$' bounds
$LD bounds.o kept.o -o prog
expect_equal "$(symbol_address prog __bss_start__)" "$(symbol_address prog __persistent_end)"
expect_equal "$(symbol_address prog __bss_end__)" "$(symbol_address prog __noinit_start)"
$LD bounds.o usual.o -o prog
expect_equal "$(symbol_address prog __persistent_start)" "$(symbol_address prog __persistent_end)"
expect_equal "$(symbol_address prog __noinit_start)" "$(symbol_address prog __noinit_end)"

# A script that puts the section elsewhere has to define its bounds.
echo 'SECTIONS { .bss : { *(.bss .noinit*) } }' >elsewhere.ld
expect_error __noinit_start -- $LD -T elsewhere.ld bounds.o kept.o -o refused
