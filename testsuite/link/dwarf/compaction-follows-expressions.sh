# Location expressions refer to DIEs, for typed arithmetic and for pointers that were optimized away. They lead
# to the same ones after --compact-debug-info.
source "${TEST_SCRIPT%/*}/common.bash"
cat >unit.c <<'EOF'
void stop(void);
struct pair { int low, high; };
static inline int sum(const struct pair *pair) { stop(); return pair->low + pair->high; }
int NAME(int input, double real)
{
    struct pair pair = { input, 4 };
    float narrow = input;
    long whole = real;
    return sum(&pair);
}
EOF
echo 'int a(int, double), b(int, double); void stop(void) {} int main(void) { return a(1, 2) + b(3, 4) - 12; }' >main.c
operations() {
    llvm-dwarfdump-19 "$1" | { grep -Eo 'DW_OP_convert \(0x\w+\) "[^"]*"' || true; } | sed 's/(0x\w*)//'
    $READELF --debug-dump=info,loc "$1" | grep -Eo 'implicit_pointer: <0x\w+' | while read -r _ target; do
        llvm-dwarfdump-19 --debug-info="${target#<}" "$1" | grep -Eo 'DW_TAG_\w+|DW_AT_name.*'
    done
}
for version in 4 5; do
    $gcc_compiler -O2 -gdwarf-$version -DNAME=a unit.c -o a.o
    $gcc_compiler -O2 -gdwarf-$version -DNAME=b unit.c -o b.o
    $gcc_compiler -gdwarf-$version main.c
    $CC main.o a.o b.o -o plain
    $CC main.o a.o b.o -Wl,--compact-debug-info -o prog
    expect_equal "$(count_definitions plain high) $(count_definitions prog high)" "2 1"
    expect_match '"pair"' operations plain
    expect_output "$(operations plain)" operations prog
    on x86_64 || continue
    debug prog 'break stop' run continue up 'print *pair' up 'print narrow' >answers
    expect_match '^.1 = \{low = 3, high = 4\}$' cat answers
    expect_match '^.2 = 3$' cat answers
done
