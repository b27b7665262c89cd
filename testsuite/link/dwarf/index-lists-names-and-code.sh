# The index names what each unit defines, and covers the code that is linked but no other.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
for compiler in "${COMPILERS[@]}"; do
    for format in -gdwarf-4 -gdwarf-5 "-gdwarf-4 -gsplit-dwarf" "-gdwarf-5 -gsplit-dwarf -gno-pubnames" "-g -ggnu-pubnames"; do
        $compiler $format -fno-exceptions -ffunction-sections area.cc main.cc
        $CC area.o main.o -Wl,--gdb-index,--gc-sections,--fatal-warnings -o prog
        $READELF --debug-dump=gdb_index,no-follow-links prog >index 2>/dev/null
        expect_match '\] main: 1 \[global, function\]' cat index
        expect_match '\] shapes::Square::side: 0 \[global, function\]' cat index
        expect_match '\] shapes::Square::count: 0 \[global, variable\]' cat index
        expect_match '\] shapes::Box<int>: 0 \[global, type\]' cat index
        expect_match "^0*$(printf %x "$(symbol_address prog main)") [0-9a-f]+ 1$" cat index
        expect_no_match '^0+ [0-9a-f]+ [01]$' cat index
        expect_no_match gnu_pub $READELF -S prog
    done
done
run ./prog
$CC area.o main.o -Wl,--gdb-index,--threads=1 -o serial
$CC area.o main.o -Wl,--gdb-index,--threads=4 -o parallel
cmp serial parallel
$CC area.o main.o -Wl,--gdb-index,-S -o stripped
expect_no_match gdb_index $READELF -S stripped
