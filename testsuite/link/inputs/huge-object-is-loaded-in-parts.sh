# Every kind of section counts wherever it stands among very many, although threads share the loading.
fillers() {
    awk -v first="$1" 'BEGIN {
        for (i = first; i < first + 9000; i++) {
            printf ".section .data.cell%d,\"aw\"; .balign 8; .globl cell%d; cell%d: .dc.a cell%d\n", i, i, i, i
            if (i % 1000 == 0)
                printf ".section .dropped%d,\"e\"; .byte 1\n", i
        }
    }'
}
{
    echo '.section .data.early,"awG",@progbits,pair,comdat; .globl early; early: .string "early-half"'
    fillers 0
    echo '.section tagged,"a"; .byte 1'
    fillers 9000
    cat <<'END'
.section .rodata.late,"aG",@progbits,pair,comdat; .string "late-half"
.section tagged,"aG",@progbits,other,comdat; .byte 2
.section .rodata.str1.1,"aMS",@progbits,1; .globl text; text: .string "merged-text", "merged-text"
.section .gnu.warning.text; .string "text is old"
END
} | compile cells.s
compile main.c -O2 -fPIC <<'EOF'
#include <stdio.h>
extern char early[], text[], __start_tagged[], __stop_tagged[];
extern void *cell8185, *cell8186, *cell8187, *cell17999;
static int is_own(void **cell) { return *cell == cell; }
int main(void) {
    int count = is_own(&cell8185) + is_own(&cell8186) + is_own(&cell8187) + is_own(&cell17999);
    printf("%s %s %d %d\n", early, text, (int)(__stop_tagged - __start_tagged), count);
}
EOF
$CC main.o cells.o -Wl,--gc-sections -o prog 2>messages
expect_match 'text is old' cat messages
expect_output "early-half merged-text 2 4" run ./prog
expect_output 1 count_text prog late-half
$CC main.o cells.o -o prog 2>messages
expect_output 1 count_text prog merged-text
