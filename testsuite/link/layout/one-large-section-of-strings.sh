# A section of strings that is large enough for threads to share keeps each used string once, and references to
# them stay right.
awk 'BEGIN {
    print ".section .rodata.str1.1,\"aMS\",@progbits,1"
    for (i = 0; i < 120000; i++)
        printf ".Ls%d: .string \"string number %d of many, which all end alike\"\n", i, i % 80000
    print ".data\n.balign 8\n.globl table\ntable:"
    for (i = 0; i < 120000; i += 3)
        printf ".dc.a .Ls%d\n", i
    print ".section .note.GNU-stack,\"\",@progbits"
}' | compile strings.s
compile main.c <<'EOF'
#include <stdio.h>
#include <string.h>
extern const char *table[];
int main(void) {
    for (int i = 0; i < 40000; i++) {
        char wanted[80];
        sprintf(wanted, "string number %d of many, %s", 3 * i % 80000, "which all end alike");
        if (strcmp(table[i], wanted))
            return 1;
    }
}
EOF
for flags in -pie -Wl,-O2; do
    $CC $flags main.o strings.o -o prog
    run ./prog
    expect_output 80000 count_text prog "of many, which"
done

gild_only
$CC main.o strings.o -Wl,--no-threads -o serial
$CC main.o strings.o -Wl,--threads,--thread-count=5 -o threaded
cmp serial threaded
$CC main.o strings.o -Wl,--gc-sections -o prog
run ./prog
expect_output 40000 count_text prog "of many, which"
