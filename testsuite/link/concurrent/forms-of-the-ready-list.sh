# A FIFO with many writers, and any usual form of text, announce files alike. A list that ends early or is no text,
# and misplaced options, get a clear error and no output.
gild_only
only_on x86_64
bare_start
compile one.c <<<'int one;'
compile 'with space.c' <<<'int two;'
$LD start.o one.o 'with space.o' -o ordinary
pending=(--start-pending start.o one.o 'with space.o' --end-pending)

for list in 'start.o\r\none.o\r\nwith space.o\r\n' '\xef\xbb\xbfstart.o\n\n\none.o\nwith space.o' \
    "./start.o\n$PWD//one.o\none.o\nstart.o\nwith space.o\n"; do
    printf '%b' "$list" | expect_no_match . $LD --ready-list=- "${pending[@]}" -o prog
    cmp ordinary prog
    rm prog
done

# The shell and make spell a directory differently if a symbolic link leads to it.
ln -s . alias
(cd alias && printf '%s\n' start.o "$PWD/one.o" "$(pwd -P)/with space.o" | $LD --ready-list=- "${pending[@]}" -o prog)
cmp ordinary prog
rm prog alias

# A name may come in parts. The link does not wait for the list to end.
mkfifo ready
timeout 60 $LD --ready-list=ready "${pending[@]}" -o prog 2>messages &
link=$!
exec 9>ready
echo stranger.o >ready
printf on >ready
wait_for_idle_link >&9
echo e.o >ready
echo start.o >ready &
echo 'with space.o' >ready
wait $link
exec 9>&-
cmp ordinary prog
expect_match "'stranger.o', which is not a pending input" cat messages
rm prog

mkfifo partial # A writer or the reader of the first may not have gone yet.
echo one.o >partial &
expect_error 'start.o: still pending' 'with space.o: still pending' -- \
    timeout 60 $LD --ready-list=partial "${pending[@]}" -o prog
expect_error '-lpart: still pending' -- $LD --ready-list=- start.o --start-pending -lpart --end-pending -o prog </dev/null
expect_error 'cannot open absent.o' -- $LD --ready-list=- --start-pending absent.o --end-pending -o prog <<<absent.o
expect_error 'cannot open the ready list \(absent\)' -- $LD --ready-list=absent "${pending[@]}" -o prog
expect_error 'ready list .*Is a directory' -- $LD --ready-list=. "${pending[@]}" -o prog
expect_error 'line 1 holds a zero byte' -- $LD --ready-list=/dev/zero "${pending[@]}" -o prog
printf 'one.o\n%05000d' 0 >long
expect_error 'line 2 is longer' -- $LD --ready-list=long "${pending[@]}" -o prog

expect_error 'need --ready-list' -- $LD "${pending[@]}" -o prog
expect_error 'without --end-pending' -- $LD --ready-list=- --start-pending start.o -o prog
expect_error 'no --start-pending' -- $LD start.o --end-pending -o prog
expect_error nested -- $LD --ready-list=- --start-pending "${pending[@]}" -o prog
