# A library's section header states the alignment of a variable that an edit adds, as programs copy it by that.
gild_only
compile lib.c -fPIC <<<'int version = 1;'
expect_full_link '' -shared lib.o -o lib.so
for alignment in 16 256 2048; do
    compile lib.c -fPIC <<<"int version = 1; _Alignas($alignment) int gains[4] = { 1 };"
    $CXX -shared lib.o -o lib.so -Wl,--incremental
    stated=$($READELF -SW lib.so | awk '/ \.data / { print $NF }')
    expect_that "$stated >= $alignment"
    expect_that "$(section_address lib.so .data) % $stated == 0"
    expect_that "$(symbol_address lib.so gains) % $alignment == 0"
done
