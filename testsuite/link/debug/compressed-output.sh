# Compressed debug sections hold the same bytes as plain ones, in every format and at any level.
gild_only
for n in {1..6000}; do
    echo "struct record_$n { int first_$n; long second_$n; } variable_$n;"
done | compile big.c -g
compile main.c -g <<<'int main(void) { return 0; }'
inputs=(main.o big.o "-Wl,--build-id=none")
$CC "${inputs[@]}" -o plain
expect_that "$(section_size plain .debug_info) > 262144"
$READELF -w plain >expected
for format in zlib zlib-gabi:1 zlib:3 zlib:9 zlib-gnu zstd zstd:7; do
    $CC "${inputs[@]}" -Wl,--compress-debug-sections=$format -o prog
    expect_that "$(stat -c %s prog) < $(stat -c %s plain) * 3 / 4"
    $READELF -w prog | sed 's/\.zdebug/.debug/' | cmp - expected
done
run ./prog
$LD -r main.o big.o --compress-debug-sections=zlib -o both.o
$CC both.o -o prog
expect_match 'main.c:1' $ADDR2LINE -e prog "$(printf %x "$(symbol_address prog main)")"
expect_error level -- $LD main.o --compress-debug-sections=zlib:10
