# gdb uses the index, and finds each kind of name through it before it has read any unit.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
write_shapes_program
compile plain.c -g <<<'struct point { int x; } origin = { 4 }; typedef long distance; static distance far = 5; void *keep = &far;'
# Reading one unit would answer later questions too, so the symbols are loaded anew for each.
ask() {
    local question commands=()
    for question; do
        commands+=("symbol-file" "symbol-file prog" "$question")
    done
    debug prog "${commands[@]}" 'maint print objfiles prog'
}
for compiler in "${COMPILERS[@]}"; do
    for format in -gdwarf-4 "-gdwarf-5 -fdebug-types-section" "-gdwarf-5 -gsplit-dwarf" "-gdwarf-4 -gsplit-dwarf -gno-pubnames"; do
        $compiler $format -fno-exceptions area.cc main.cc
        $CC main.o area.o plain.o -Wl,--gdb-index -o prog
        ask 'whatis shapes::area' 'print sizeof(shapes::Square::Corner)' 'print shapes::paint' 'print (int)shapes::green + 20' \
            'print sizeof(shapes::Box<const unsigned long>) + 30' 'print far' 'print sizeof(struct point) + 40' \
            'whatis distance' 'info scope shapes::Square::side' >answers
        # The compilers leave nested types out of their lists, and newer versions of gdb look nowhere else.
        # gcc writes those lists even under -gno-pubnames.
        [[ $format == *-gsplit-dwarf || ($compiler == "$gcc_compiler" && $format == *-gno-pubnames) ]] ||
            expect_match '= 8$' cat answers
        for answer in '^\.gdb_index: version 7' 'type = int \(int\)' '= shapes::green$' '= 21$' '= 38$' '= 5$' '= 44$' \
            'type = long$' 'Symbol this is'; do
            expect_match "$answer" cat answers
        done
    done
done
