# gdb shows lines from a line-only program, made from split DWARF or from an object with several units.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
write_shapes_program
expect_backtrace() {
    $CC "$@" -Wl,--strip-debug-non-line -o lean
    rm -f ./*.dwo
    debug lean 'break area.cc:16' run backtrace >session
    expect_match '^#0 .*Square::side.* at area.cc:16' cat session
    expect_match '^#1 .*shapes::area.* at area.cc:21' cat session
    expect_match '^#2 .*main.* at main.cc:5' cat session
    expect_no_match '[Ww]arning:.*(DWARF|aranges|section)' cat session
}
for compiler in "${COMPILERS[@]}"; do
    for format in "-gdwarf-4 -gsplit-dwarf" "-gdwarf-5 -gsplit-dwarf" "-gdwarf-5 -gdwarf64" -gdwarf-5; do
        $compiler $format -fno-exceptions area.cc main.cc
        expect_backtrace area.o main.o
    done
    $GNU_LD -r main.o area.o -o both.o
    expect_backtrace both.o -Wl,--gdb-index
done
