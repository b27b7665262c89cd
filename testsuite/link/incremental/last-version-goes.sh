# A library that loses its last versioned import can still be linked with, and can gain one again.
gild_only
export CXX=$CC
echo 'ONE { global: base; };' >versions
shared_library libbase.so -Wl,--version-script=versions <<<'int base(void) { return 5; }'
printing_main
link=(-shared -nostdlib value.o "-Wl,--as-needed" ./libbase.so -o libvalue.so)
compile value.c -fPIC <<<'int base(void); int value(void) { return base(); }'
expect_full_link '' "${link[@]}"
for result in 7 'base()'; do
    compile value.c -fPIC <<<"int base(void); int value(void) { return $result; }"
    expect_update "${link[@]}"
    $CC main.o ./libvalue.so -o prog
    expect_output "${result/base()/5}" run ./prog
    mkdir -p unmarked
    $GNU_CC main.o ./libvalue.so -o unmarked/prog ./libbase.so
    expect_no_match 'Warning\|Error' $READELF -aW libvalue.so
done
expect_match 'Name: ONE' $READELF -V libvalue.so
