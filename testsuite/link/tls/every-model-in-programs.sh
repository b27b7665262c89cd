# Each access model finds the same variables in every kind of program, relaxed or not.
compile variables.c -fPIC <<<'__thread int filled = 5, zeroed;'
cat >access.c <<'EOF'
extern __thread int filled, zeroed;
static __thread int own_filled = 100, own_zeroed;
int NAME(void) { return ++filled + ++zeroed + ++own_filled + ++own_zeroed; }
EOF
for model in global-dynamic local-dynamic initial-exec local-exec; do
    $CC -c -O2 -fPIC -ftls-model=$model -DNAME=${model/-/_} access.c -o $model.o
done
compile main.c <<'EOF'
#include <stdio.h>
#define SHOW(model) int model(void); printf("%d ", model())
int main(void) { SHOW(global_dynamic); SHOW(local_dynamic); SHOW(initial_exec); SHOW(local_exec); }
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o ./*-dynamic.o ./*-exec.o variables.o -o prog
    expect_output "109 111 113 115 " run ./prog
done
