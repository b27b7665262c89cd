# A program also traps what its libraries call. A library traps only what it would have had to report.
gild_only
trap=-Wl,--unresolved-symbols=trap
shared_library libopen.so $trap <<<'int lacking(void); int enter(void) { return lacking(); }'
compile main.c -fPIC <<<'int enter(void); int main(void) { return enter(); }'
compile lacking.c -fPIC <<<'int lacking(void) { return 7; }'
export LD_LIBRARY_PATH=.

$CC main.o lacking.o libopen.so -o prog
expect_status 7 run ./prog
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.o libopen.so $trap -o prog
    expect_status 134 run ./prog 2>messages
    expect_match 'undefined function: lacking$' cat messages
done

$CC -shared -fPIC libopen.c -Wl,-z,defs $trap -o libclosed.so
$CC main.o libclosed.so -o prog
expect_status 134 run ./prog 2>messages
expect_match 'undefined function: lacking$' cat messages

shared_library libdata.so <<<'extern int lacking; int enter(void) { return lacking; }'
expect_error 'symbol: lacking' -- $CC main.o libdata.so $trap -o other
