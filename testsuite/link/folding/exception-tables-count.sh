# Functions with the same code but different catch clauses stay apart.
unlike_gnu_ld 'it does not fold'
compile main.cc -O1 -fno-ipa-icf -ffunction-sections -fno-pie <<'EOF'
__attribute__((noipa)) void raise() { throw 1; }
#define CATCHES(name, type) __attribute__((noipa)) int name() { try { raise(); } catch (type) { return 1; } return 0; }
CATCHES(ints, int) CATCHES(longs, long) CATCHES(more_ints, int)
int main() {
    int caught = ints() + more_ints();
    try { longs(); } catch (int) { caught += 10; }
    return caught;
}
EOF
$CXX -no-pie main.o -Wl,--icf=all -o prog
expect_status 12 run ./prog
expect_equal "$(symbol_address prog _Z4intsv)" "$(symbol_address prog _Z9more_intsv)"
