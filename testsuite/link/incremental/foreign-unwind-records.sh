# An FDE for another object's function is kept, so the link keeps no state: an update would miss that record.
gild_only
distance='function - .'
! on sparc64 sparc32 || distance='%r_disp32(function)'
compile code.s <<<'.globl function; function: nop'
compile records.s <<EOF
.section .eh_frame,"a",@progbits
.Lcie: .long 20, 0
.byte 1, 'z', 'R', 0, 1, 0x78, 8, 1, 0x1b, 0, 0, 0, 0, 0, 0, 0
.long 20, . - .Lcie, $distance, 1, 0, 0
EOF
empty_main
$CC main.o records.o code.o -Wl,--incremental,--stats -o prog 2>log
expect_match 'no state is kept: records.o has unwind records' cat log
expect_match "FDE .* pc=0*$(printf %x "$(symbol_address prog function)")\." $READELF --debug-dump=frames prog
