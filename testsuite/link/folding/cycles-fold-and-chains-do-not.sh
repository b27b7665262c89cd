# Two pairs of functions that call each other fold. Two long chains that differ only at their far ends do not.
unlike_gnu_ld 'it does not fold'
{
    for side in a b; do
        echo "int odd_$side(int); int even_$side(int n) { return n ? odd_$side(n - 1) : 1; }"
        echo "int odd_$side(int n) { return n ? even_$side(n - 1) : 0; }"
    done
    echo 'int a0(void) { return 1; } int b0(void) { return 2; }'
    for n in {1..100}; do
        echo "int a$n(void) { return a$((n - 1))(); } int b$n(void) { return b$((n - 1))(); }"
    done
    echo 'int main(void) { return a100() * 10 + b100() + even_a(4) + odd_b(3); }'
} | compile main.c -ffunction-sections -fno-pie
$CC -no-pie main.o -Wl,--icf=all -o prog
expect_status 14 run ./prog
expect_equal "$(symbol_address prog even_a)" "$(symbol_address prog even_b)"
expect_that "$(symbol_address prog even_a) != $(symbol_address prog odd_a)"
