# objcopy can split the debug information off a library that has its own, aligned .interp.
compile lib.c -fPIC -g <<<'const char loader[] __attribute__((section(".interp"), aligned(64))) = "/lib/ld.so";'
$CC -shared lib.o -Wl,--build-id -o lib.so
expect_match 'interpreter: /lib/ld.so' $READELF -lW lib.so
$OBJCOPY --only-keep-debug lib.so lib.debug 2>messages
test ! -s messages
