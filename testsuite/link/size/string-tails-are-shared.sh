# From -O2 on, a string that ends another is not stored again.
compile a.c -Os <<<'const char *whole(void) { return "a long WORD-AT-THE-END"; } const char *other(void) { return "LEND"; }'
compile main.c -Os <<'EOF'
int printf(const char *, ...);
const char *whole(void), *other(void);
int main(void) { printf("%s|%s|%s|%s", "WORD-AT-THE-END", whole(), "THE-END", other()); }
EOF
$CC main.o a.o -Wl,-O2 -o prog
expect_output 'WORD-AT-THE-END|a long WORD-AT-THE-END|THE-END|LEND' run ./prog
# The compilers for SPARC and RISC-V align every string, and aligned strings are not shared.
on sparc64 sparc32 riscv64 || expect_equal "$(count_text prog THE-END)" 1
