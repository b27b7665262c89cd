# --whole-archive takes every member, up to --no-whole-archive.
for name in one two three; do
    compile $name.c <<EOF
#include <stdio.h>
__attribute__((constructor)) static void announce(void) { printf("$name;"); }
EOF
done
empty_main
$AR rcs whole.a one.o two.o
$AR rcs lazy.a three.o
$CC main.o -Wl,--whole-archive whole.a -Wl,--no-whole-archive lazy.a -o prog
expect_output "one;two;" run ./prog
