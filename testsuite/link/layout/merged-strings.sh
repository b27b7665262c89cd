# Equal strings from different objects are stored once, and pointers into their middle stay right.
for name in one two; do
    compile $name.c -O2 -fPIC <<EOF
const char *${name}_own(void) { return "only in $name"; }
const char *${name}_whole(void) { return "a common string"; }
const char *${name}_middle = "a common string" + 9;
const __WCHAR_TYPE__ *${name}_wide(void) { return L"wide \\x100 text"; }
EOF
done
compile main.c <<'EOF'
#include <stdio.h>
#include <wchar.h>
const char *one_own(void), *two_own(void), *one_whole(void), *two_whole(void);
const wchar_t *one_wide(void), *two_wide(void);
extern const char *two_middle;
int main(void) {
    printf("%s, %s, %s, %d", one_own(), two_own(), two_middle, one_whole() == two_whole());
    printf(" %d %zu\n", one_wide() == two_wide(), wcslen(two_wide()));
}
EOF
for flags in -pie -no-pie -Wl,-O2; do
    $CC $flags main.o one.o two.o -o prog
    expect_output "only in one, only in two, string, 1 1 11" run ./prog
    expect_output 1 count_text prog "a common string"
done
