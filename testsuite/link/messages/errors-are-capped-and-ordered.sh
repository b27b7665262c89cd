# Errors come in input order whatever the threads, stop at --error-limit, and show only a few uses each.
gild_only
{
    for i in {1..300}; do echo "void gone_$i(void); void use_$i(void) { gone_1(); gone_$i(); }"; done
    echo 'int main(void) { return 0; }'
} | compile many.c
expect_error gone_20 '280 more not shown' 'and 296 more references' -- $CC many.o -o prog >capped
expect_equal 20 "$(grep -c 'undefined symbol' capped)"
for threads in 1 4; do
    expect_error gone_300 -- $CC many.o -Wl,--error-limit=0,--threads=$threads -o prog >all.$threads
done
cmp all.1 all.4
expect_equal "$(seq 300)" "$(sed -n 's/.*undefined symbol: gone_//p' all.1)"
expect_error use_1 '298 more not shown' -- $CC many.o many.o -Wl,--error-limit=3 -o prog
