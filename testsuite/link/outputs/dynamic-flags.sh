# The -z options that speak to the loader reach DT_FLAGS or DT_FLAGS_1.
compile lib.c -fPIC <<<'int value;'
$CC -shared lib.o -o plain.so
for pair in now:NOW nodelete:NODELETE nodlopen:NOOPEN origin:ORIGIN initfirst:INITFIRST interpose:INTERPOSE; do
    $CC -shared lib.o -Wl,-z,${pair%:*} -o flagged.so
    expect_match "FLAGS.*${pair#*:}" $READELF -d flagged.so
    expect_no_match "FLAGS.*${pair#*:}" $READELF -d plain.so
done

# Three of them are only for libraries.
empty_main
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.o -Wl,-z,nodelete,-z,nodlopen,-z,initfirst,-z,interpose -o prog
    expect_match 'FLAGS.*INTERPOSE' $READELF -d prog
    expect_no_match 'NODELETE|NOOPEN|INITFIRST' $READELF -d prog
done
