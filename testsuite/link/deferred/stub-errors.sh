# What --deferred refuses, and what a damaged or displaced stub says.
gild_only
only_on x86_64
empty_main
expect_error 'deferred cannot be used with -shared' -- $LD --deferred -shared main.o -o out
expect_error 'deferred cannot be used with -r' -- $LD --deferred -r main.o -o out
expect_error 'no input files' -- $LD --deferred -o out
expect_error 'also an input' -- $LD --deferred main.o -o main.o
for option in -T/dev/stdin --version-script=/dev/stdin --dynamic-list=/dev/fd/0; do
    expect_error 'cannot keep /dev/' -- $LD --deferred main.o "$option" -o out </dev/null
done
for stream in /dev/stdout /dev/fd/1 /proc/self/fd/2; do
    $CC main.o -Wl,--deferred,-Map=$stream -o prog
    expect_match 'main\.o' ./prog
done
expect_error 'records no deferred link' -- $LD --link-deferred main.o

expect_refusal() {
    expect_status 127 "$1" 2>messages
    expect_match "^gild: error: .*$2" cat messages
}
$CC main.o -Wl,--deferred,--dependency-file=rules -o prog
expect_output '' cat rules
cp prog damaged
sed -i 's/^main\.o$/mine.o/' damaged
expect_refusal ./damaged 'is damaged'
cp prog future
sed -i 's/^gild-deferred 0*1 /gild-deferred 0000000000000002 /' future
expect_refusal ./future 'format 2, from a newer gild'
$STRIP prog -o stripped
expect_refusal ./stripped 'strip has removed'

mkdir gone
(cd gone && $CC ../main.o -Wl,--deferred -o ../prog)
rmdir gone
expect_refusal ./prog 'cannot enter .*/gone'

compile calls.c <<<'void absent(void); int main(void) { absent(); }'
$CC calls.o -Wl,--deferred,--unresolved-symbols=report-all -o prog
expect_refusal ./prog 'undefined symbol: absent'
