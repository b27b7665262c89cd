# An object that --compact-debug-info does not take apart is kept whole, and stays right beside those that it
# does. Damaged debug information also gets a warning.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
write_shapes_program
$gcc_compiler -g -ffunction-sections main.cc
echo '#define ANSWER 42' >>area.cc
for flags in -gdwarf-3 '-g -gdwarf64' '-gdwarf-4 -fdebug-types-section' '-g -fdebug-types-section' '-g -gsplit-dwarf' \
    '-g -flto' -g3; do
    $gcc_compiler $flags -ffunction-sections area.cc
    $CC main.o area.o -Wl,--gc-sections,--compact-debug-info,--fatal-warnings -o prog
    debug prog 'break shapes::area' run 'print sizeof(square)' 'print shapes::paint' up 'print box' >answers
    for answer in '^Breakpoint 1, shapes::area \(side=3\) at .*area.cc:20' '^.1 = 8$' '^.3 = \{item = 3\}$'; do
        expect_match "$answer" cat answers
    done
done
expect_match '^#define ANSWER 42' debug prog 'list shapes::area' 'info macros area.cc:20' 'info macro -a ANSWER'

# The linked copy of an inline function is main.o's, which says less about it than the discarded one does.
$gcc_compiler -g area.cc
for flags in -g0 -g1; do
    $gcc_compiler $flags main.cc -o terse.o
    $CC terse.o area.o -Wl,--compact-debug-info -o prog
    expect_equal "$(count_definitions prog value)" 2 # The parameters of twice and never_called.
done

printf '\1\21\1\3\177\0\0\0' >abbreviations
$OBJCOPY --update-section .debug_abbrev=abbreviations area.o
$CC main.o area.o -Wl,--compact-debug-info -o prog 2>messages
expect_match 'area.o: cannot read its debug information: .*unknown form 0x7f; it is kept whole' cat messages
expect_match 'never_called' $READELF -p .debug_str prog
run ./prog
