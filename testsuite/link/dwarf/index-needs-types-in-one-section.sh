# An index cannot describe type units of both DWARF 4 and 5, and gdb does better without a wrong one.
source "${TEST_SCRIPT%/*}/common.bash"
compile old.cc -gdwarf-4 -fdebug-types-section <<<'struct Old { int x; } first; int main() {}'
compile new.cc -gdwarf-5 -fdebug-types-section <<<'struct New { int y; } second = { 7 };'
$CC old.o new.o -Wl,--gdb-index -o prog 2>messages
expect_match 'old.o has type units in .debug_types, and new.o in .debug_info' cat messages
expect_no_match gdb_index $READELF -S prog
if on x86_64; then
    expect_match 'y = 7' debug prog 'print second'
fi
