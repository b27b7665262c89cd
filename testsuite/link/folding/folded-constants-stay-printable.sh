# A debugger finds a folded constant at the copy that stays.
gild_only
only_on x86_64
cat >tables.c <<'EOF'
const int first[] = { 1, 2, 3 }, second[] = { 1, 2, 3 };
int main(int count, char **arguments) { return first[count] + second[count - 1]; }
EOF
clang -g -O1 -fPIC -fvisibility=hidden -fdata-sections -c tables.c
$CC tables.o -Wl,--icf=all -o prog
expect_equal "$(symbol_address prog first)" "$(symbol_address prog second)"
expect_match '= \{1, 2, 3\}' debug prog 'print second'
