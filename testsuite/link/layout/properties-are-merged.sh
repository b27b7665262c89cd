# A feature in .note.gnu.property survives only if every object has it; needed ISA levels add up.
only_on x86_64 i386
compile both.c -fPIC -fcf-protection=full <<<'int both;'
compile also.c -fPIC -fcf-protection=full <<<'int also;'
compile branch.c -fPIC -fcf-protection=branch <<<'int branch;'
compile neither.c -fPIC -fcf-protection=none -mneeded -march=x86-64-v2 <<<'int neither;'
$LD -shared both.o also.o -o full.so
expect_match 'x86 feature: IBT, SHSTK$' $READELF -n full.so
expect_equal 1 "$($READELF -n full.so | grep -c NT_GNU_PROPERTY_TYPE_0)"
expect_match GNU_PROPERTY $READELF -l full.so
$LD -shared both.o branch.o -o partial.so
expect_match 'x86 feature: IBT$' $READELF -n partial.so
$LD -shared both.o neither.o -o none.so
expect_no_match 'IBT|SHSTK' $READELF -n none.so
expect_match 'ISA needed:.*x86-64-v2' $READELF -n none.so
