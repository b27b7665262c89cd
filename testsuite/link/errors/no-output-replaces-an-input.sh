# Nothing that a link writes takes the place of something that it reads, or of something else that it writes.
gild_only
bare_start
compile member.c <<<'int member;'
$AR rcsT thin.a member.o
$AR rcs full.a member.o
shared_library lib.so <<<'int shared;'
echo '{ local: *; };' >versions
echo _start >order
ln start.o twin.o
inputs=(start.o -u member thin.a full.a ./lib.so --version-script=versions --symbol-ordering-file=order)
before=$(cksum ./*.o ./*.a lib.so versions order)
for option in --output -Map --dependency-file --separate-debug-file --print-symbol-counts --size-map --time-trace; do
    for input in start.o member.o full.a lib.so versions order; do
        expect_error "$input, is (also an input|an object).*would be lost" -- $LD "${inputs[@]}" -o prog "$option=$input"
    done
    [[ $option == --output ]] || expect_error 'are the same file' -- $LD start.o -o prog "$option=./prog"
done
expect_error 'member.o, is an object' -- $LD "${inputs[@]}" -o prog --why-extract=member.o
expect_error 'also an input' -- $LD -r start.o full.a --output=full.a
expect_error 'are the same file' -- $LD start.o -Map=report --dependency-file=report -o prog
expect_error 'also an input' -- $LD "${inputs[@]}" -o prog --why-extract=order
expect_error 'also an input' -- $LD "${inputs[@]}" -o prog -Map=/dev/fd/3 3<full.a
expect_error 'also an input' -- $LD -z muldefs start.o twin.o --output=start.o
ln -s start.o alias
expect_error 'also an input' -- $LD alias --output=alias
expect_error 'also an input' -- $LD alias --output=start.o
ln -s order other-alias
expect_error 'are the same file' -- $LD start.o --output=other-alias -Map=other-alias
expect_error 'also an input' -- $LD --deferred "${inputs[@]}" -o prog --dependency-file=full.a
expect_error 'also an input' -- $LD --deferred "${inputs[@]}" --output=versions
expect_equal "$before" "$(cksum ./*.o ./*.a lib.so versions order)"

$LD start.o -Map=/dev/null --dependency-file=/dev/null -o /dev/null
$LD -r start.o member.o -o start.o
expect_match member $NM start.o
