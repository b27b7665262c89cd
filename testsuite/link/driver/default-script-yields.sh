# -dT is one option, not -d and -T. The last one counts, and only if there is no -T.
bare_start
for name in first second explicit; do
    echo "from_$name = 1; SECTIONS { . = 0x100000; .text : { *(.text) } }" >$name.ld
done
read_scripts() {
    $LD start.o "$@" -o prog
    $NM prog | grep -o 'from_.*'
}
expect_output from_first read_scripts -dT first.ld
expect_output from_second read_scripts -dT first.ld --default-script=second.ld
expect_output from_explicit read_scripts -dT first.ld -T explicit.ld
expect_output from_explicit read_scripts -T explicit.ld -dT first.ld
