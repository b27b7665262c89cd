# lldb and gdb read a package once the .dwo files are gone. gdb 13 can read only those of DWARF 4.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
write_shapes_program
for compiler in "$gcc_compiler -g3 -gdwarf-4" "$gcc_compiler -gdwarf-5" "clang-19 -fPIC -c -gdwarf-5 -glldb"; do
    $compiler -gsplit-dwarf -fdebug-types-section -fno-exceptions area.cc main.cc
    $CC main.o area.o -Wl,--debug-names -o prog
    $DWP -e prog
    rm ./*.dwo
    ask_lldb prog 'image lookup -t Corner' 'target variable shapes::paint' >answers
    expect_match 'name = "Corner", .*byte-size = 8' cat answers
    expect_match 'paint = green' cat answers
    if [[ $compiler == *-4 ]]; then
        # gdb finds a package's type units only through the units that use them.
        debug prog 'info scope shapes::area' 'break shapes::area' run 'print sizeof(square.corner)' >answers
        expect_match '= 8$' cat answers
        expect_match 'Symbol square is' cat answers
    fi
done
