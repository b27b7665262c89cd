# The loader may write to a read-only input that lies in a writable output section. It is not writable if
# the only member that made it so has been collected.
compile table.s <<'END'
.section .table,"a"; .balign 8; .globl table; table: .dc.a table
.section .variable,"aw"; .long 1
END
echo 'SECTIONS { .mixed : { *(.table) *(.variable) } } INSERT AFTER .data;' >script.ld
$LD -shared -z text table.o -T script.ld -o libtable.so
expect_no_match TEXTREL $READELF -d libtable.so

$LD -shared --gc-sections table.o -T script.ld -o libtable.so
expect_match TEXTREL $READELF -d libtable.so
