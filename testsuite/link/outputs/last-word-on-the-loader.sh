# Of --no-dynamic-linker and --dynamic-linker, the later counts.
bare_start
$LD -pie start.o --no-dynamic-linker --dynamic-linker /loader -o prog
expect_match 'interpreter: /loader' $READELF -l prog
$LD -pie start.o --dynamic-linker /loader --no-dynamic-linker -o prog
expect_no_match INTERP $READELF -l prog
