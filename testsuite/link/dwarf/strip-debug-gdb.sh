# --strip-debug-gdb drops the search tables, and nothing that gdb needs.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
$gcc_compiler -g -gpubnames area.cc
$clang_compiler -gdwarf-5 -gpubnames -fno-exceptions main.cc
$CC area.o main.o -o full
$CC area.o main.o -Wl,--strip-debug-gdb -o lean
for table in pubnames pubtypes aranges names; do
    expect_match "debug_$table" $READELF -S full
    expect_no_match "debug_$table" $READELF -S lean
done
expect_equal "$(section_bytes full .debug_info)" "$(section_bytes lean .debug_info)"
if on x86_64; then
    expect_match 'shapes::area \(side=3\) at area.cc' debug lean 'break shapes::area' run
fi
