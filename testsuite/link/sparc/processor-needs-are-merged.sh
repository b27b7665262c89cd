# The header and .gnu.attributes ask for all that any object needs, as in GNU ld's output.
only_on sparc64 sparc32
gild_only
if on sparc64; then
    options=("-Av9,-RMO" "-Av9a,-PSO" "-Av9m,-TSO")
else
    options=(-Av8 -Av8plusa -Av8plusm)
fi
compile plain.s "-Wa,${options[0]}" <<<'.globl _start; _start: nop'
compile vis.s "-Wa,${options[1]}" <<<'fzero %f0'
compile newer.s "-Wa,${options[2]}" <<<'bmask %g1, %g1, %g1; popc %g1, %g1; xmpmul 1'
needs() {
    $READELF -hA $1 | grep -E 'Machine|Flags|Tag_'
}
mkdir unmarked
for inputs in plain.o 'plain.o vis.o' 'newer.o plain.o vis.o' '-r plain.o vis.o newer.o'; do
    $LD $inputs -o ours
    $GNU_LD $inputs -o unmarked/theirs
    expect_output "$(needs unmarked/theirs)" needs ours
done
expect_match 'HWCAPS:.*vis\|vis2' needs ours

printf 'A\0\0\1\0' | dd of=vis.o bs=1 seek="$(section_offset vis.o .gnu.attributes)" conv=notrunc
expect_error 'vis.o: section .gnu.attributes is damaged' -- $LD plain.o vis.o -o refused
