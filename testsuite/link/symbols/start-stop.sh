# __start_NAME and __stop_NAME enclose a section's entries from all objects, and exist only if it does.
compile one.c <<<'static int entry __attribute__((used, section("table"))) = 3;'
compile two.c <<<'static int entry __attribute__((used, section("table"))) = 4;'
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern int __start_table[], __stop_table[], __start_absent[] __attribute__((weak));
int main(void) {
    for (int *entry = __start_table; entry < __stop_table; entry++)
        printf("%d ", *entry);
    printf("%d\n", !__start_absent);
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o one.o two.o -o prog
    expect_output "3 4 1" run ./prog
done
