# --compact-debug-info works with both indexes, compression and a separate debug file.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
write_shapes_program
# The first unit to have Late uses it only in dead code, and the second lists a member that the first does not.
echo 'struct Late { int x; struct Inner { char c[7]; }; }; struct Both { struct Guest { char c[9]; }; int y; };' >>shapes.h
echo 'int dead(Late late) { return late.x; } Both first;' >>main.cc
echo 'Late::Inner inner; Late late; Both::Guest guest; Both second;' >>area.cc
keep=-Wl,--gc-sections,--fatal-warnings,-u,_ZN6shapes5paintE,-u,inner,-u,late,-u,guest,-u,first,-u,second,--compact-debug-info
for version in 4 5; do
    $gcc_compiler -gdwarf-$version -ffunction-sections -fdata-sections area.cc main.cc
    for options in --gdb-index --debug-names,--compress-debug-sections=zstd --gdb-index,--separate-debug-file; do
        $CC main.o area.o $keep,$options -o prog
        expect_match '= 4$' debug prog 'print sizeof(Late)'
        expect_match '= 9$' debug prog 'print sizeof(Both::Guest)'
        expect_match '= 4$' debug prog 'print sizeof(shapes::Box<int>::Item)'
        expect_match '^Line 7 of .*shapes.h' debug prog 'info line shapes::twice'
    done
    expect_match '\.gdb_index' $READELF -S prog.dbg
    $CC main.o area.o $keep,--debug-names -o prog
    expect_sound_name_index prog
    ask_lldb prog 'image lookup -t Guest' 'image lookup -t Box<int>' 'target variable shapes::paint' >answers
    for answer in 'name = "Guest", .*byte-size = 9' 'name = "Box<int>"' 'paint = green'; do
        expect_match "$answer" cat answers
    done
done
$CC main.o area.o -Wl,--compact-debug-info,--strip-debug-non-line -o prog
expect_match 'main.cc:3' $ADDR2LINE -e prog "$(printf %x "$(symbol_address prog main)")"
$LD -r main.o area.o --compact-debug-info -o both.o
$LD -r main.o area.o -o plain.o
cmp both.o plain.o
$CC both.o -Wl,--compact-debug-info -o prog
expect_equal "$(count_definitions prog 'Box<int>')" 1
expect_error 'cannot be used with --emit-relocs' -- $LD -shared main.o --compact-debug-info -q -o out
