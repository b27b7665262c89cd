# A table that is written by hand in a section of mergeable constants keeps all of its entries.
compile tables.s <<'EOF'
.section .rodata.cst8,"aM",@progbits,8
.globl pairs; .balign 8; pairs: .long 1, 2, 3, 4, 5, 6
.section .rodata.cst4,"aM",@progbits,4
.globl words; .balign 16; words: .long 10, 20, 30, 40
EOF
compile main.c <<<'extern const int pairs[], words[]; int main(int count, char **arguments) { return pairs[count + 4] + words[count]; }'
$CC main.o tables.o -Wl,--gc-sections -o prog
expect_status 26 run ./prog
