# No report or debug file replaces an object, archive, library or program, even one that is not an input.
gild_only
bare_start
compile other.c <<<'int other;'
$AR rcs full.a other.o
$AR rcsT thin.a other.o
shared_library lib.so <<<'int shared;'
printf 'BC\xc0\xde' >bitcode.o
echo 'GROUP(full.a)' >script.so
ln -s other.o alias
$LD start.o -o program
victims=(other.o full.a thin.a lib.so script.so bitcode.o alias program)
before=$(cksum "${victims[@]}")
for victim in "${victims[@]}"; do
    for option in -Map --dependency-file --separate-debug-file --print-symbol-counts --size-map --why-extract \
        --time-trace; do
        expect_error "$victim, is a.*would be lost" -- $LD start.o -o prog "$option=$victim"
    done
done
expect_error 'would be lost' -- $LD --deferred start.o -o prog --dependency-file=other.o
expect_error 'would be lost' -- $LD start.o -o prog -Map=/dev/fd/3 3<full.a
$LD --incremental start.o -o updated
expect_error 'would be lost' -- $LD --incremental start.o -o updated --time-trace=other.o
expect_equal "$before" "$(cksum "${victims[@]}")"

# A debug file does replace its older self.
$LD start.o --separate-debug-file -o prog
$LD start.o other.o --separate-debug-file -o prog
expect_match other $NM prog.dbg
