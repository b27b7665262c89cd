# .ctors runs from its end and .dtors from its start, also once they have joined the newer arrays.
compile main.c <<'EOF'
#include <stdio.h>
#define SAY(name) static void name(void) { printf(#name " "); }
#define LIST(name) __attribute__((used, section(name), aligned(sizeof(void *))))
SAY(c1) SAY(c2) SAY(d1) SAY(d2)
static void (*constructors[])(void) LIST(".ctors") = { c1, c2 };
static void (*destructors[])(void) LIST(".dtors") = { d1, d2 };
int main(void) { printf("main "); }
EOF
for mode in -pie -static; do
    $CC $mode main.o -o prog
    expect_output "c2 c1 main d1 d2 " run ./prog
done
