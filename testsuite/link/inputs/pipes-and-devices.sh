# An input may be a pipe, which is read once. A device without an end is refused early.
gild_only
bare_start
$LD start.o -o plain
$LD <(cat start.o) -o piped
cmp plain piped
expect_error '/dev/zero: .* 16 MiB' -- $LD start.o /dev/zero
expect_error '/dev/zero: .* 16 MiB' -- $LD start.o --version-script /dev/zero

mkfifo pipe
feed() {
    timeout 60 dd status=none if="$1" of=pipe &
}
echo '{ local: *; };' >versions
feed versions
timeout 60 $LD -shared start.o --incremental --version-script pipe -o lib.so
expect_no_match _start exported_symbols lib.so

compile ir.c -flto <<<'int from_ir;'
feed ir.o
expect_error 'pipe: a plugin cannot read' -- timeout 60 $CC -flto -nostdlib start.o -Wl,pipe
