# Every unit's lines and names survive the merging of debug strings, for DWARF 4 and 5 and with macros.
for number in 1 2; do
    printf 'typedef int repeated_type_name;\nrepeated_type_name part%d(void) { return 0; }\n' $number >part$number.c
done
empty_main
for flags in -gdwarf-4 -gdwarf-5 "-g3 -gdwarf-5"; do
    $CC $flags main.o part1.c part2.c -o prog
    for number in 1 2; do
        address=$(printf %x "$(symbol_address prog part$number)")
        expect_match "^part$number at .*part$number.c:2\$" $ADDR2LINE -f -p -e prog $address
    done
    expect_output 1 count_text prog repeated_type_name
    expect_no_match 'Warning|Error' $READELF --debug-dump=info,line,macro prog
done
