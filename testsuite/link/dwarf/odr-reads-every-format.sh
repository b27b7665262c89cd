# The check reads old, 64-bit, compressed, split and type-unit DWARF, also when the output is stripped.
source "${TEST_SCRIPT%/*}/common.bash"
echo 'namespace n { struct S { int x, y; }; } inline int f(n::S s) { return s.x; } int a(n::S s) { return f(s); }' >a.cc
echo 'namespace n { struct S { int y, x; }; } inline int f(n::S s) { return s.y; } int b(n::S s) { return f(s); }' >b.cc
expect_both_found() {
    local found
    found=$(check_odr "$@")
    expect_warning "$found" "symbol 'f\(n::S\)'" 'a.cc:1 from' 'b.cc:1 from'
    expect_warning "$found" "class 'n::S'" "a.cc:1 from .*'x'" "b.cc:1 from .*'y'"
}
formats=(-gdwarf-2 -gdwarf-3 "-g -gz" "-gdwarf-4 -fdebug-types-section" "-gdwarf-5 -fdebug-types-section"
    "-gdwarf-4 -gsplit-dwarf" "-gdwarf-5 -gsplit-dwarf -fdebug-types-section" "-gdwarf-5 -gsplit-dwarf")
((WORD_SIZE == 4)) || formats+=("-gdwarf-5 -gdwarf64")
for compiler in "${COMPILERS[@]}"; do
    for format in "${formats[@]}"; do
        $compiler $format a.cc b.cc
        expect_both_found a.o b.o
    done
done
$gcc_compiler -g -gz a.cc b.cc
for option in -s -S --strip-debug-non-line --gc-sections; do
    expect_both_found a.o b.o $option
done
$GNU_LD -r a.o b.o -o both.o
expect_both_found both.o
