# Threads resolve a row of objects together. The first of the strongest definitions still wins, any object
# may hide a name, and a hidden reference still takes a name from a library that came before.
gild_only
for number in {10..29}; do
    awk -v number="$number" 'BEGIN {
        print ".data; .balign 4"
        for (i = 0; i < 2000; i++)
            printf ".%s name%d; name%d: .long %d\n", number == 20 && i % 2 ? "globl" : "weak", i, i, number
        if (number == 29)
            print ".hidden name6, supplied; .balign 8; .dc.a supplied"
    }' | compile "part$number.s"
done
shared_library libearly.so <<<'int supplied = 1;'
compile member.c -fPIC <<<'int supplied = 2;'
$AR rcs liblate.a member.o
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern int name0, name1, name1998, name1999, supplied;
int main(void) { printf("%d %d %d %d %d\n", name0, name1, name1998, name1999, supplied); }
EOF
$CC -Wl,--threads=8,--no-as-needed,-E ./libearly.so main.o part*.o liblate.a -o prog
expect_output "10 20 10 20 2" run ./prog
expect_match 'name8 ' exported_symbols prog
expect_no_match 'name6 ' exported_symbols prog
