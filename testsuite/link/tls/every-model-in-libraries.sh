# The dynamic models and initial-exec work in a library, on its own variables and on the program's.
cat >lib.c <<'EOF'
extern __thread int in_program;
__thread int exported = 20;
static __thread int own_filled = 300, own_zeroed;
__attribute__((visibility("hidden"))) __thread int hidden = 4000;
int sum(void) { return in_program + exported + ++own_filled + ++own_zeroed + ++hidden; }
EOF
compile main.c <<'EOF'
#include <stdio.h>
__thread int in_program = 1;
extern __thread int exported;
int sum(void);
int main(void) { exported += 10; printf("%d\n", sum()); }
EOF
variants=(-O0 -O2 -ftls-model=initial-exec)
if on x86_64 i386; then
    variants+=("-O2 -fno-plt" "-O0 -mtls-dialect=gnu2" "-O2 -mtls-dialect=gnu2")
elif on aarch64; then
    variants+=("-O2 -mtls-dialect=trad" "-O2 -mcmodel=tiny -ftls-model=initial-exec")
fi
for flags in "${variants[@]}"; do
    $CC -shared -fPIC $flags lib.c -o lib.so
    $CC main.o ./lib.so -o prog
    expect_output 4334 run ./prog
done
