# An object, archive or library that was cut short is refused by name.
mkdir unmarked
bare_start
shared_library whole.so <<<'int value = 1;'
$CC -c whole.c
$AR rcs whole.a whole.o
for kind in o a so; do
    size=$(stat -c %s whole.$kind)
    for length in 30 $((size / 2)) $((size - 10)); do
        head -c $length whole.$kind >unmarked/cut.$kind
        expect_error "cut.$kind" -- $LD start.o -u value unmarked/cut.$kind -o prog
    done
done
