# llvm-strip and llvm-objcopy refuse a file whose loaded relocations link to .symtab.
unlike_gnu_ld "it links them to .symtab"
compile main.c <<'EOF'
static int chosen(void) { return 6; }
static void *choose(void) { return chosen; }
int value(void) __attribute__((ifunc("choose")));
int main(void) { return value(); }
EOF
$CC -static main.o -o prog
expect_status 6 run ./prog
expect_match ' RELA? .* AI +0 ' $READELF -SW prog
