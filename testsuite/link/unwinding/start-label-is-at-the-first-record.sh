# crtbegin.o marks the start of the list with a label in an empty .eh_frame. No padding may follow it, even
# where a script puts the records behind other contents.
source "${TEST_SCRIPT%/*}/../scripts/common.bash"
compile begin.s <<EOF
.section .rodata,"a"
.byte 1
.section .eh_frame,"a",@progbits
.balign $WORD_SIZE
begin:
EOF
compile function.s <<<'.text; .cfi_startproc; nop; .cfi_endproc'
link_with prog begin.o function.o <<<'SECTIONS { .text 0x1000 : { *(.text) } .rodata 0x2000 : { *(.rodata) *(.eh_frame) } }'
expect_addresses prog begin=$((0x2000 + WORD_SIZE))
