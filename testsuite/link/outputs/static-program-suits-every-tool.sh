# The IFUNC relocations of a static program name a symbol table that eu-elflint, strip and LLVM's tools all accept.
unlike_gnu_ld "it names .symtab, which llvm-strip refuses"
compile main.c <<'EOF'
static int chosen(void) { return 6; }
static void *choose(void) { return chosen; }
int value(void) __attribute__((ifunc("choose")));
int main(void) { return value(); }
EOF
$CC_AS_LD -static main.o -o prog
$STRIP prog -o stripped
llvm-strip-19 --keep-section=.comment prog -o stripped-by-llvm
llvm-objcopy-19 prog copied
for file in prog stripped stripped-by-llvm copied; do
    expect_status 6 run ./$file
    eu-elflint --gnu-ld $file >findings || true
    expect_no_match 'invalid symbol index|dynsym|dynstr' cat findings
done

# If a script has no place for that table, the relocations name none.
$LD --verbose | sed '1,/^======/d; /^======/,$d; /\.dynsym/d' >default.ld
$CC_AS_LD -static main.o -T default.ld -o scripted
expect_no_match dynsym $READELF -S scripted
llvm-strip-19 --keep-section=.comment scripted
expect_status 6 run ./scripted
