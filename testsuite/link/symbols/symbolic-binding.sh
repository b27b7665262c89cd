# A library's symbols can be preempted, except under -Bsymbolic, or -Bsymbolic-functions for its functions.
compile lib.c -fPIC <<'EOF'
int data = 1;
int function(void) { return 1; }
int report(void) { return 10 * function() + data; }
EOF
compile main.c <<<'int report(void), data = 2; int function(void) { return 2; } int main(void) { return report(); }'
for trial in "22 " "12 -Wl,-Bsymbolic-functions" "11 -Wl,-Bsymbolic"; do
    $CC -shared lib.o ${trial#* } -o lib.so
    $CC main.o ./lib.so -o prog
    expect_status ${trial%% *} run ./prog
done
