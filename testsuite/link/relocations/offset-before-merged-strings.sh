# An offset that leads to before a merged section is a distance from its first string, wherever that ends up.
unlike_gnu_ld "it takes the offset for one beyond the end"
compile other.s <<'EOF'
.section .rodata.str1.1,"aMS",@progbits,1
.globl other
other: .asciz "other"
EOF
compile table.s <<'EOF'
.section .rodata.str1.1,"aMS",@progbits,1
.asciz "first"
.asciz "last"
.data
.globl before
before: .dc.a .rodata.str1.1 - 1
EOF
compile main.c -fPIC <<<'int puts(const char *); extern char *before, other[];
    int main(void) { puts(before + 1); return *other != 111; }'
for flags in -O0 -Wl,--gc-sections -Wl,--emit-relocs; do
    $CC $flags main.o other.o table.o -o prog
    expect_output first run ./prog
done

# After -r the offset lies in another object's string, which the next link could merge away.
compile twin.s <<'EOF'
.section .rodata.str1.1,"aMS",@progbits,1
.asciz "other"
.asciz "between"
EOF
$LD -r other.o table.o -o joined.o
$CC main.o twin.o joined.o -o prog
expect_output first run ./prog
$LD -r other.o twin.o -o mergeable.o
expect_match 'rodata.str1.1 .* AMS ' $READELF -SW mergeable.o
