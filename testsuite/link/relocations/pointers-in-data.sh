# Pointers in data, with addends, reach local, global and imported things in every dynamic output.
shared_library libtable.so <<<'int imported[] = { 10, 11, 12 }; int function(void) { return 13; }'
compile pointers.c -fPIC <<'EOF'
#include <stdio.h>
extern int imported[];
int function(void), global[] = { 20, 21 };
static int local[] = { 30, 31 };
int *pointers[] = { imported + 2, global + 1, local + 1, local - 1 };
int (*callee)(void) = function;
void show(void) { printf("%d %d %d %d %d\n", *pointers[0], *pointers[1], *pointers[2], pointers[3][1], callee()); }
EOF
compile main.c <<<'void show(void); int main(void) { show(); }'
$CC -shared pointers.o ./libtable.so -o libpointers.so
for inputs in "-pie pointers.o" "-no-pie pointers.o" ./libpointers.so; do
    $CC main.o $inputs ./libtable.so -o prog
    expect_output "12 21 31 30 13" run ./prog
done
