# A package says all that its .dwo files said, with each type unit once, also when made from other packages.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
for compiler in "${COMPILERS[@]}"; do
    for version in 4 5; do
        $compiler -gdwarf-$version -gsplit-dwarf -fdebug-types-section -fno-exceptions area.cc main.cc
        $CC main.o area.o -o prog
        $DWP -e prog --threads=4
        describe_units main.dwo area.dwo >expected
        expect_match 'DW_AT_name.*"Corner"' cat expected
        diff expected <(describe_units prog.dwp)
        expect_equal "$(index_rows prog.dwp cu)" 2
        expect_match "^version = $((version == 4 ? 2 : 5))," llvm-dwarfdump-19 --debug-cu-index prog.dwp
        llvm-dwarfdump-19 --debug-info --debug-types main.dwo area.dwo | grep -o 'type_signature = \w*' >signatures
        expect_that "$(sort -u signatures | wc -l) < $(wc -l <signatures)"
        expect_equal "$(index_rows prog.dwp tu)" "$(sort -u signatures | wc -l)"
        expect_equal "$($READELF -p .debug_str.dwo prog.dwp | grep -c ' _ZNK6shapes3BoxIiE3getEv$')" 1
        $DWP --verify-only -e prog

        $DWP -o main.dwp main.dwo
        $OBJCOPY --compress-debug-sections area.dwo packed.dwo
        $DWP -o area.dwp packed.dwo
        $DWP --threads=1 -o nested.dwp main.dwp area.dwp
        cmp prog.dwp nested.dwp
    done
done
