# A copied variable is as aligned as the original, and a copied constant is read-only again.
shared_library lib.so <<'EOF'
char small = 1, wide[3] __attribute__((aligned(256))) = { 10 };
const int constant = 20;
EOF
compile main.c -fno-pie <<'EOF'
extern char small, wide[];
extern const int constant;
int main(void) { return small + wide[0] + constant; }
EOF
$CC -no-pie main.o ./lib.so -o prog
expect_status 31 run ./prog
expect_that "$(symbol_address prog wide) % 256 == 0"
expect_output R segment_flags prog GNU_RELRO "$(symbol_address prog constant)"
