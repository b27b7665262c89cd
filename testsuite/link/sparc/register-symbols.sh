# Declarations of global registers are merged, told to the loader, and must agree.
only_on sparc64
compile scratch.s <<<'.register %g2, #scratch; .register %g3, counter'
compile same.s <<<'.register %g3, counter; .register %g6, #scratch'
compile other.s <<<'.register %g2, pointer'
$LD -shared -z defs scratch.o same.o -o lib.so
expect_equal 2 "$($READELF --syms lib.so | grep -c 'REGISTER .* counter$')"
tagged=$($READELF -d lib.so | awk '/SPARC_REGISTER/ { print $3 }' | xargs printf '%d ' | xargs)
expect_equal "$($READELF --dyn-syms lib.so | awk '$4 == "REGISTER" { print $1 + 0 }' | xargs)" "$tagged"
expect_equal 3 "$(wc -w <<<"$tagged")"
expect_error %g2 scratch.o other.o -- $LD -shared scratch.o other.o -o refused.so

# A library's declaration is not a reference that the program has to satisfy.
empty_main
$CC main.o ./lib.so -o prog
run ./prog
