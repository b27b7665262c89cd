# .eh_frame_hdr is made for --eh-frame-hdr, and only then.
needs_eh_frame
compile lib.c -fPIC -fasynchronous-unwind-tables <<<'void function(void) {}'
$LD -shared lib.o -o without.so
expect_no_match 'eh_frame_hdr|GNU_EH_FRAME' $READELF -Sl without.so
$LD -shared --eh-frame-hdr lib.o -o with.so
expect_match GNU_EH_FRAME $READELF -l with.so
