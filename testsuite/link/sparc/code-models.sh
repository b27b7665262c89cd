# Each code model works as far as its addresses reach, and is refused beyond.
only_on sparc64
cat >main.c <<'EOF'
struct { long first, second; } volatile pair = { 1, 40 };
static const char text[] = "ab";
__attribute__((noipa)) long get(int i) { return pair.second + text[i] - 'a'; }
void _start(void) {
    register long status __asm__("o0") = get(1);
    __asm__ volatile("mov 1, %%g1; ta 0x6d" : : "r"(status)); /* exit */
}
EOF
link_at() {
    $CC -c -O2 -fno-pie -mcmodel=$1 main.c
    $LD -Ttext-segment=$2 main.o -o $1
}
link_at medlow 0xf0000000
link_at medmid 0xf0000000000
link_at medany 0x200000000000
for model in medlow medmid medany; do
    expect_status 41 run ./$model
done
expect_error R_SPARC_H44 -- link_at medmid 0x100000000000
[[ -n $PEER ]] || expect_error R_SPARC_HI22 -- link_at medlow 0x100000000
