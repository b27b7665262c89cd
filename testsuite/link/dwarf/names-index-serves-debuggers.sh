# lldb and gdb find each kind of name in a program that has .debug_names, with type units and split DWARF too.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
write_shapes_program
check() {
    $1 -fno-exceptions area.cc main.cc
    $CC main.o area.o -Wl,--debug-names,--fatal-warnings -o prog
    expect_match "$2" llvm-dwarfdump-19 --debug-names prog
    ask_lldb prog 'image lookup -t Corner' 'target variable shapes::paint' 'image lookup -t Edge' \
        'image lookup -n side' >answers
    for answer in 'name = "Corner", .*byte-size = 8' 'paint = green' 'name = "Edge"' 'Square::side\(\) at area.cc'; do
        expect_match "$answer" cat answers
    done
    expect_no_match 'error|warning' cat answers
}
check "$gcc_compiler -gdwarf-5 -gsplit-dwarf" 'CU count: 2'
check "$gcc_compiler -gdwarf-5 -fdebug-types-section" 'Local TU count: [1-9]'
check "clang-19 -fPIC -c -gdwarf-5 -gsplit-dwarf -fdebug-types-section -glldb" 'Foreign TU count: [1-9]'
check "$gcc_compiler -gdwarf-5" 'CU count: 2'
expect_match '= 8$' debug prog 'print sizeof(shapes::Square::Corner)'
expect_match 'ignoring' debug prog 'print shapes::paint'
$CC main.o area.o -Wl,--debug-names,--gdb-index -o prog
expect_sound_name_index prog
debug prog 'print shapes::paint' 'maint print objfiles prog' >answers
expect_match '= shapes::green$' cat answers
expect_match '^\.gdb_index: version' cat answers
