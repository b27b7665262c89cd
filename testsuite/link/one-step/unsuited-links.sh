# The options that --run adds are kept from the links that they would spoil.
only_on x86_64
needs_build_tree
compile value.c -fPIC <<<'int value(void) { return 7; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
mkdir unmarked
"$GILD" --run -s --gc-sections --deferred -- ld -r value.o -o partial.o
expect_match ' T value$' $NM partial.o
expect_match '^GNU ld' "$GILD" --run --deferred -lm -- ld -v

"$GILD" --run --deferred --build-id=0x1234 -- gcc -shared value.o -o libvalue.so
expect_equal 1234 "$(build_id libvalue.so)"

for probe in conftest cmTC_01234 /dev/null; do
    expect_error value -- "$GILD" --run --deferred -- gcc main.o -o $probe
done

# A deferred link gets the options of the build that wrote the stub, and not those of whatever runs it.
"$GILD" --run --deferred --build-id=0x5678 -- gcc main.o partial.o -o unmarked/stub
expect_status 7 "$GILD" --run --build-id=0x9999 -- unmarked/stub
expect_equal 5678 "$(build_id "$("$GILD" --link-deferred unmarked/stub)")"
