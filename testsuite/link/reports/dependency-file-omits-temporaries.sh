# Files that the compiler driver makes for one link would leave the output out of date for ever.
gild_only
echo 'int main(void) { return 0; }' >main.c
echo main.c >arguments
$CC @arguments -Wl,--dependency-file=rules -o prog
expect_match 'crt1\.o:$' cat rules
sed -n '2,$s/:$//p' rules | while read -r name; do test -e "$name"; done
