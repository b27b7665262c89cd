# Scripts that check a library's interface expect readelf to show each version's own symbol without a version.
echo 'V1 { global: value; local: *; };' >versions
shared_library lib.so -Wl,--version-script=versions <<<'int value;'
expect_match ' ABS V1$' $READELF --dyn-syms lib.so
