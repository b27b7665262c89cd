# The slack does not double the output, even if one object makes up most of it.
gild_only
only_on x86_64
for ((i = 0; i < 3000; i++)); do echo "int function_with_a_long_name_$i(int n) { return n + $i; }"; done | compile big.c -g
empty_main
$CC main.o big.o -o plain
$CC main.o big.o -Wl,--incremental -o prog
expect_that "$(stat -c %s prog) < 2 * $(stat -c %s plain)"
