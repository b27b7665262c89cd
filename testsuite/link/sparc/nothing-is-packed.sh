# -z pack-relative-relocs packs nothing here, so it must not ask for a C library that could unpack.
only_on sparc64 sparc32
empty_main
$CC -pie main.o -Wl,-z,pack-relative-relocs -o prog
expect_no_match 'RELR' $READELF -dV prog
run ./prog
