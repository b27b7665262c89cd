# Thread-local variables may grow and move, and the program still works when it is stripped.
gild_only
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern __thread int set, zero;
__thread int own = 7;
int sum(void);
int main(void) { zero += 2; printf("%d %d %d %d\n", own, set, zero, sum()); }
EOF
for mode in "${ALL_MODES[@]}"; do
    compile edited.c -fPIC <<<'__thread int set = 1, zero; int sum(void) { return set + zero; }'
    expect_full_link '' $mode edited.o main.o -o prog
    compile edited.c -fPIC <<<'__thread int a[9] = { [8] = 10 }, set = 3, b[9], zero, c = 4, d;
        int sum(void) { return a[8] + b[0] + c + d + set + zero; }'
    expect_update $mode edited.o main.o -o prog
    expect_output '7 3 2 19' run ./prog
    $STRIP prog
    expect_output '7 3 2 19' run ./prog
done
