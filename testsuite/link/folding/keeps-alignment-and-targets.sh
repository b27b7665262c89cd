# --icf=all folds identical functions, but never lowers a function's alignment and never folds functions
# that differ only in where a relocation points.
unlike_gnu_ld 'it does not fold'
compile functions.c -Os -fno-ipa-icf -ffunction-sections -fno-pie <<'EOF'
int cells[2] = {11, 22};
int packed(int x) { return x * 7 + 1; }
__attribute__((aligned(512))) int spaced(int x) { return x * 7 + 1; }
int twin_a(int x) { return x ^ 0x5a5a; }
int twin_b(int x) { return x ^ 0x5a5a; }
int cell_a(void) { return cells[0]; }
int cell_b(void) { return cells[1]; }
const char *word_a(void) { return "north"; }
const char *word_b(void) { return "south"; }
const char *word_c(void) { return "north"; }
EOF
compile main.c -fno-pie <<'EOF'
int printf(const char *, ...);
int packed(int), spaced(int), twin_a(int), twin_b(int), cell_a(void), cell_b(void);
const char *word_a(void), *word_b(void);
int main(void) {
    void *volatile a = twin_a, *volatile b = twin_b, *volatile s = spaced;
    printf("%d %lu %d %d ", a == b, (unsigned long)s % 512 & ~1UL, packed(1), spaced(2));
    printf("%d %d %s %s", cell_a(), cell_b(), word_a(), word_b());
}
EOF
$CC -no-pie main.o functions.o -Wl,--icf=all -o prog
expect_output '1 0 8 15 11 22 north south' run ./prog
expect_equal "$(symbol_address prog word_a)" "$(symbol_address prog word_c)"
$CC -no-pie main.o functions.o -Wl,--icf=all,--keep-unique=twin_b,--print-icf-sections -o prog 2>folded
expect_output '0 0 8 15 11 22 north south' run ./prog
# The assemblers for SPARC and RISC-V pad a section to its alignment, so there the two differ.
on sparc64 sparc32 riscv64 || expect_match 'folding.*spaced.*packed' cat folded
