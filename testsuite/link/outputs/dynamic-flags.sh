# The -z options that speak to the loader reach DT_FLAGS or DT_FLAGS_1.
compile lib.c -fPIC <<<'int value;'
$CC -shared lib.o -o plain.so
for pair in now:NOW nodelete:NODELETE nodlopen:NOOPEN origin:ORIGIN initfirst:INITFIRST interpose:INTERPOSE; do
    $CC -shared lib.o -Wl,-z,${pair%:*} -o flagged.so
    expect_match "FLAGS.*${pair#*:}" $READELF -d flagged.so
    expect_no_match "FLAGS.*${pair#*:}" $READELF -d plain.so
done
