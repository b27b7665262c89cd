# A report goes into the file that a symbolic link names, whether or not that exists, and the link stays.
gild_only
bare_start
mkdir links
ln -s ../real links/near
ln -s links/near far
for option in -Map --dependency-file --print-symbol-counts --size-map --why-extract --time-trace; do
    echo stale >real
    $LD start.o -o prog $option=far
    expect_no_match '^stale$' cat real
    rm real
    $LD start.o -o prog $option=far
    [[ -L far && -L links/near && -f real ]]
done

ln -s prog to-output
expect_error 'are the same file' -- $LD start.o -o prog -Map=to-output
echo _start >order
ln -s order to-input
expect_error 'also an input' -- $LD start.o --symbol-ordering-file=order -o prog -Map=to-input
ln -s loop loop
expect_error 'loop: (Too many levels|Symbolic link loop)' -- $LD start.o -o prog -Map=loop
