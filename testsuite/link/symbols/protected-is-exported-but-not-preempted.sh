# A protected function can be called from outside, but its own library always uses its own
# definition. Importing one does not make the import protected.
compile definitions.c -fPIC <<'EOF'
__attribute__((visibility("protected"))) int fixed(void) { return 1; }
__attribute__((visibility("protected"))) int service(void) { return 7; }
int loose(void) { return 2; }
EOF
shared_library lib.so definitions.o <<'EOF'
int fixed(void), loose(void);
int (*slot)(void) = fixed;
int report(void) { return fixed() * 100 + slot() * 10 + loose(); }
EOF
compile main.c -fPIC <<'EOF'
#include <stdio.h>
int report(void), service(void);
int fixed(void) { return 8; }
int loose(void) { return 9; }
int (*pointer)(void) = service;
int main(void) { printf("%d %d %d\n", report(), service(), pointer()); }
EOF
$CC -pie -rdynamic main.o ./lib.so -o prog
expect_output "119 7 7" run ./prog
expect_match 'PROTECTED +[0-9]+ service$' $READELF --dyn-syms lib.so
expect_match 'DEFAULT +UND service$' $READELF --dyn-syms prog
