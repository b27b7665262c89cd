# The version definitions name the library, each version and its parent. Unlisted symbols stay unversioned.
echo 'V1 { first; }; V2 { second; } V1;' >map
shared_library lib.so -Wl,--version-script=map,-soname,libparts.so.1 <<<'int first, second, unlisted;'
expect_output "first@@V1 second@@V2 unlisted" exported_symbols lib.so
expect_match 'Flags: BASE .*Name: libparts.so.1$' $READELF -V lib.so
expect_match 'Parent 1: V1$' $READELF -V lib.so
