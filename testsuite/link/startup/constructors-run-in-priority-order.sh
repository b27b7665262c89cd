# Constructors run by priority across files, then in link order. A legacy .ctors.N entry has
# priority 65535-N and takes its place among the others.
cat >say.h <<'EOF'
#include <stdio.h>
#define SAY(name, ...) __attribute__((__VA_ARGS__)) static void name(void) { printf(#name " "); }
EOF
compile a.c -include say.h <<'EOF'
SAY(plain_a, constructor)
SAY(p2000, constructor(2000))
SAY(d300, destructor(300))
int main(void) { printf("main "); }
EOF
compile b.c -include say.h <<'EOF'
SAY(plain_b, constructor)
SAY(p150, constructor(150))
SAY(d4000, destructor(4000))
SAY(old535, used)
static void (*entry)(void) __attribute__((used, section(".ctors.65000"))) = old535;
EOF
for flags in -Wl,--no-gc-sections -Wl,--gc-sections -static; do
    $CC a.o b.o $flags -o prog
    expect_output "p150 old535 p2000 plain_a plain_b main d4000 d300 " run ./prog
done
