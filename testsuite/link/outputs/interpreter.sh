# -dynamic-linker names the interpreter, except in a static link, where musl's driver passes it too.
bare_start
$LD -pie -dynamic-linker /lib/my-loader.so start.o -o dynamic
expect_match 'interpreter: /lib/my-loader.so\]' $READELF -l dynamic
$LD -static -dynamic-linker /lib/my-loader.so start.o -o static
expect_no_match INTERP $READELF -l static
