# --icf=safe folds functions that are only called, and neither mode folds variables.
unlike_gnu_ld 'it does not fold'
cat >main.c <<'EOF'
#define SAME(name) __attribute__((noinline)) int name(int x) { return x * 3 + 1; }
SAME(called_a) SAME(called_b) SAME(taken_a) SAME(taken_b)
const int constant_a = 5, constant_b = 5;
int main(void) {
    const void *volatile pointers[] = { taken_a, taken_b, &constant_a, &constant_b };
    return called_a(1) + called_b(2) + 100 * (pointers[0] == pointers[1]) + 50 * (pointers[2] == pointers[3]);
}
EOF
$CC -c -fPIC -ffunction-sections -fdata-sections main.c -o gcc.o
objects=(gcc.o)
if on x86_64; then
    clang -c -O1 -fPIC -ffunction-sections -fdata-sections main.c -o clang.o
    objects+=(clang.o)
fi
for object in "${objects[@]}"; do
    $CC $object -Wl,--icf=safe -o prog
    expect_status 11 run ./prog
    on sparc64 sparc32 || expect_equal "$(symbol_address prog called_a)" "$(symbol_address prog called_b)"
    $CC $object -Wl,--icf=all -o prog
    expect_status 111 run ./prog
done
