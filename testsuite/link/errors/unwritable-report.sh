# A side output that cannot be written fails the link, keeps its old self, and leaves no stray file.
gild_only
bare_start
for option in -Map --dependency-file --separate-debug-file --print-symbol-counts --size-map --why-extract \
    --time-trace; do
    expect_error absent/report -- $LD start.o -o prog $option=absent/report
done

mkdir out
echo old >out/map
expect_error 'out/map: File too large' -- prlimit --fsize=100 $LD start.o -o out/prog -Map=out/map
expect_output old cat out/map
expect_output map ls -A out
print_map() {
    prlimit --fsize=100 $LD start.o -o prog -M >printed
}
expect_error 'standard output: File too large' -- print_map
