# A shared library's undefined symbol pulls an archive member, and so does a reference to a common
# symbol. A weak reference does not. The first archive wins.
shared_library libcall.so <<<'int hook(void); int call_hook(void) { return hook(); }'
compile hook1.c <<<'int hook(void) { return 17; }'
compile hook2.c <<<'int hook(void) { return 99; }'
compile tally.c -fcommon <<<'int tally[64];'
compile optional.c <<<'int optional(void) { return 1; }'
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern int tally[64];
int call_hook(void), optional(void) __attribute__((weak));
int main(void) {
    tally[63] += call_hook();
    printf("%d %d\n", tally[63], optional != 0);
}
EOF
$AR rcs first.a optional.o tally.o hook1.o
$AR rcs second.a hook2.o
$CC main.o ./libcall.so first.a second.a -o prog
expect_output "17 0" run ./prog
