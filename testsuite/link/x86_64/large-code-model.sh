# Code of the large model reaches data, functions and thread-local variables, in programs and libraries.
only_on x86_64
cat >work.c <<'EOF'
#include <stdio.h>
int global = 1;
__thread int exported_tls = 2;
static __thread int first = 3, second = 4;
void work(void) { printf("%s %d %d %d %d\n", "large", global, exported_tls++, first++, second++); }
EOF
compile main.c <<<'void work(void); int main(void) { work(); }'
$CC -c -O2 -mcmodel=large -fPIC work.c -o pic.o
$CC -c -O2 -mcmodel=large -fno-pie work.c -o fixed.o
$CC -shared pic.o -o lib.so
for inputs in ./lib.so "-pie pic.o" "-no-pie pic.o" "-no-pie fixed.o" "-static pic.o"; do
    $CC main.o $inputs -o prog
    expect_output "large 1 2 3 4" run ./prog
done
