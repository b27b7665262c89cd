# -r passes on a relocation in an .eh_frame that holds no records.
needs_eh_frame
compile odd.s <<<'.section .eh_frame,"a"; .long elsewhere'
compile usual.c -fPIC -fasynchronous-unwind-tables <<<'int function(void) { return 1; }'
$LD -r usual.o odd.o -o joined.o
expect_match 'elsewhere' $READELF -r joined.o
expect_match FDE $READELF --debug-dump=frames joined.o
