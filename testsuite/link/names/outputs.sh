# The name decides about "-o -", the type of a PIE with a base address, and a static program's sh_link.
gild_only
compile main.c -fPIE <<<'int main(void) { return (unsigned long)main >> 24 == 0x60; }'
$CC main.o -o named
$CC main.o -o - >redirected
$CC main.o -o - | cat >piped
cmp named redirected
cmp named piped
test ! -e ./-
$CC_AS_LD main.o -o - >redirected
test -s ./-
test ! -s redirected

$CC_AS_LD -pie main.o -Wl,-Ttext-segment=0x60000000 -o prog
expect_match 'Type: +EXEC' $READELF -h prog
expect_status 1 run ./prog
for edit in 1 2; do
    compile edited.c -fPIE <<<"int main(void) { return ((unsigned long)main >> 24) + $edit; }"
    $CC_AS_LD -pie edited.o -Wl,-Ttext-segment=0x60000000,--incremental -o updated
    expect_status $((0x60 + edit)) run ./updated
done
$CC -pie main.o -Wl,-Ttext-segment=0x60000000 -o prog
expect_match 'Type: +DYN' $READELF -h prog

compile ifunc.c <<'EOF'
static int chosen(void) { return 6; }
static void *choose(void) { return chosen; }
int value(void) __attribute__((ifunc("choose")));
int main(void) { return value(); }
EOF
$CC_AS_LD -static ifunc.o -o prog
expect_status 6 run ./prog
table=$($READELF -SW prog | sed -n 's/^ *\[ *\([0-9]*\)\] \.dynsym .*/\1/p')
expect_match " RELA? .* AI +$table " $READELF -SW prog
