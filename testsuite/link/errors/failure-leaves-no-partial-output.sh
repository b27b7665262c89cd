# A link that fails while it applies relocations leaves the old output or none, and no stray file.
mkdir output
bare_start
$LD start.o -o output/prog
cp output/prog old
compile value.s <<<'.globl too_large; too_large = 0x1234568'
compile field.s <<<"$(on riscv64 && echo 'j too_large' || echo '.data; .short too_large')"
expect_error too_large 'out of range' -- $LD start.o field.o value.o -o output/prog
if [[ -e output/prog ]]; then
    cmp old output/prog
fi
expect_output "" find output -mindepth 1 ! -name prog
