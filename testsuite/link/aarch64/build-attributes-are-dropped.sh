# Newer compilers repeat the GNU properties as build attributes. Laid end to end, those would be unreadable.
only_on aarch64
gild_only
compile attributes.s <<<'.section .ARM.attributes,"",@0x70000003; .ascii "A"'
bare_start
$LD start.o attributes.o attributes.o -o prog
expect_no_match attributes $READELF -S prog
