# --compact-debug-info drops the entries, lines and strings of collected, folded and discarded code, and keeps
# one copy of each type. What is left says the same about the addresses, and the program itself is unchanged.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
cat >>area.cc <<'EOF'
struct OnlyForTheDead { int unheard_of; };
int also_never_called(OnlyForTheDead *dead) { return dead->unheard_of; }
int same_a(int x) { return x * 77 + 1; }
int same_b(int x) { return x * 77 + 1; }
EOF
echo 'int wholly_dead(int argument) { return argument; }' >dead.c
for compiler in "$gcc_compiler -gdwarf-5" "$gcc_compiler -gdwarf-4" "$clang_compiler -gdwarf-5"; do
    $compiler -fno-exceptions -ffunction-sections -fdata-sections area.cc main.cc dead.c
    link="$CC main.o area.o dead.o -Wl,--gc-sections,--icf=all,--fatal-warnings,-u,_Z6same_ai,-u,_Z6same_bi"
    $link -o plain
    $link -Wl,--compact-debug-info -o prog
    run ./prog
    expect_sound_dwarf prog
    expect_equal "$(section_bytes prog .text)" "$(section_bytes plain .text)"
    expect_that "$(debug_bytes prog) < $(debug_bytes plain)"
    expect_no_match 'never_called|OnlyForTheDead|unheard_of|wholly_dead|same_b' $READELF -p .debug_str prog
    expect_no_match 'set Address to 0(x0)?$|dead\.c' $READELF --debug-dump=rawline prog
    expect_equal "$(count_definitions plain 'Box<int>') $(count_definitions prog 'Box<int>')" "2 1"
    # On RISC-V a discarded copy has no address to tell it by, so an empty entry stays for the calls that name it.
    on riscv64 || expect_equal "$(count_definitions plain twice) $(count_definitions prog twice)" "2 1"
    addresses=$($NM plain | awk '/ [TW] (_ZN|main)/ { print $1 }')
    expect_output "$($ADDR2LINE -fie plain $addresses)" $ADDR2LINE -fie prog $addresses
    $link -Wl,--compact-debug-info,--thread-count=4 -o again
    cmp prog again
done
