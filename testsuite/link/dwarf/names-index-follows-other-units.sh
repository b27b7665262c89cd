# After link-time optimization, a function is indexed under the name that it takes from another unit or object.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
compile twice.cc -O1 -g -flto <<'END'
static __attribute__((noipa)) int halve(int x) { return x / 2; }
namespace space { int factor = 4; int twice(int x) { return halve(x) * factor++; } }
END
compile main.cc -O1 -g -flto <<<'namespace space { int twice(int); } int main(int count, char **) { return space::twice(count); }'
for partition in one max; do
    $CC -g -O1 -flto -flto-partition=$partition twice.o main.o -Wl,--debug-names,--fatal-warnings -o prog
    expect_sound_name_index prog
    expect_match '^halve subprogram' indexed_names prog
    expect_match '^_ZN5space5twiceEi inlined_subroutine' indexed_names prog
    expect_match '^factor variable' indexed_names prog
done
