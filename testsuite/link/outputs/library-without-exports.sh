# A library that exports nothing still has hash tables that the loader accepts.
shared_library libquiet.so -Wl,--hash-style=both <<'EOF'
#include <stdio.h>
__attribute__((constructor)) static void announce(void) { puts("loaded"); }
EOF
empty_main
$CC main.o -Wl,--no-as-needed ./libquiet.so -o prog
expect_output loaded run ./prog
