# Under LTO a version script decides what may be optimized away, and a program keeps what its libraries call.
echo 'V1 { global: api; local: *; };' >map
compile lib.c -O2 -flto -fPIC <<<'int hook(void); int inner(void) { return hook(); } int api(void) { return inner() + 1; }'
compile main.c -O2 -flto <<<'int api(void); int hook(void) { return 6; } int main(void) { return api(); }'
$CC -O2 -flto -shared lib.o -Wl,--version-script=map -o lib.so
expect_match 'api@@V1' $READELF --dyn-syms lib.so
expect_no_match ' inner$' $NM lib.so
$CC -O2 -flto main.o ./lib.so -o prog
expect_status 7 run ./prog
