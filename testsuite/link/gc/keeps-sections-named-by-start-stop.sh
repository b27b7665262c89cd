# --gc-sections keeps each section that __start_/__stop_ symbols enclose, what it points to, and
# sections marked "retain". It drops the rest.
for number in 4 50 600; do
    compile plugin$number.c -ffunction-sections <<EOF
static int get(void) { return $number; }
static int (*entry)(void) __attribute__((used, section("plugins"))) = get;
EOF
done
compile main.c -ffunction-sections -fdata-sections <<'EOF'
#include <stdio.h>
extern int (*__start_plugins[])(void), (*__stop_plugins[])(void);
static const char stray[] __attribute__((used, section("strays"))) = "UNWANTED-TEXT";
int main(void) {
    for (int (**plugin)(void) = __start_plugins; plugin < __stop_plugins; plugin++)
        printf("%d,", (*plugin)());
}
EOF
compile stamp.s <<<'.section .rodata.stamp,"aR"; .string "RETAINED-TEXT"'
$AR rcs more.a plugin50.o plugin600.o
$CC main.o stamp.o plugin4.o -Wl,--gc-sections,--whole-archive more.a -Wl,--no-whole-archive -o prog
expect_output "4,50,600," run ./prog
expect_output 1 count_text prog RETAINED-TEXT
expect_output 0 count_text prog UNWANTED-TEXT
