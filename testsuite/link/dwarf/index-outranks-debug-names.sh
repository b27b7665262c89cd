# One object's .debug_names does not hide the index, and with it all other objects, from gdb.
source "${TEST_SCRIPT%/*}/common.bash"
echo 'int main(void) { return 0; }' >main.c
$clang_compiler -gdwarf-5 -gpubnames main.c
compile point.c -g <<<'struct point { int x, y; } origin;'
$CC main.o point.o -Wl,--gdb-index -o prog
expect_no_match debug_names $READELF -S prog
if on x86_64; then
    expect_match '= 8$' debug prog 'print sizeof(struct point)'
fi
