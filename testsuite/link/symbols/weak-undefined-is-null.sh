# A weak symbol that nothing defines is null in code and in data, in every kind of program.
cat >main.c <<'EOF'
#include <stdio.h>
extern int absent_data __attribute__((weak));
int absent_function(void) __attribute__((weak));
int absent_hidden(void) __attribute__((weak, visibility("hidden")));
int *volatile stored = &absent_data;
int main(void) {
    if (absent_function)
        absent_function();
    printf("%d %d %d %d\n", !&absent_data, !absent_function, !absent_hidden, !stored);
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.c -o prog
    expect_output "1 1 1 1" run ./prog
done
