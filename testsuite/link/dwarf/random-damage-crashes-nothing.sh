# Seeded damage to debug sections and their relocations never makes a link crash or hang.
source "${TEST_SCRIPT%/*}/common.bash"
write_shapes_program
for compiler in "$gcc_compiler -gdwarf-4 -O2" "$clang_compiler -gdwarf-5 -gsplit-dwarf -gno-pubnames"; do
    $compiler main.cc
    expect_match '^[1-9][0-9]* links named' "${TEST_SCRIPT%/*}/damage.py" 1 60 main.o $LD -shared -o /dev/null
done
