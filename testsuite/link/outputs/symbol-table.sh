# The symbol table keeps types, sizes, bindings and file names, and locals of one name stay apart.
compile one.c <<'EOF'
static int same[3] = { 1 };
int *first(void) { return same; }
__attribute__((weak)) char feeble[5] = "weak";
__thread short per_thread = 1;
EOF
compile two.c <<<'static int same[7] = { 2 }; int main(void) { return same[1]; }'
$CC one.o two.o -o prog
for entry in 'FILE +LOCAL .* one.c' ' 12 OBJECT +LOCAL .* same' ' 28 OBJECT +LOCAL .* same' \
    'FUNC +GLOBAL .* first' ' 5 OBJECT +WEAK .* feeble' ' 0+ +2 TLS +GLOBAL .* per_thread'; do
    expect_match "$entry\$" $READELF -s prog
done
