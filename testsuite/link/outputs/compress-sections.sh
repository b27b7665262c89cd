# --compress-sections compresses any section that is not loaded, by the last rule that matches it.
gild_only
bare_start
for name in .one .two .three .debug_str .debug_abbrev; do
    echo ".section $name; .fill 1000, 1, 7"
done | compile data.s
$LD start.o data.o --compress-sections '.t[wh]*=zlib:9' --compress-sections=.two=zstd --compress-sections=.debug_str=none \
    --compress-debug-sections=zlib -o prog
formats() { $READELF -tW prog | awk '/^  \[/ { name = $NF } /ZLIB|ZSTD/ { print name, $1 }' | sort | tr -d '\n'; }
expect_equal '.debug_abbrev ZLIB,.three ZLIB,.two ZSTD,' "$(formats)"
for name in .two .three; do
    expect_equal "$($READELF -z -x $name prog | grep ' 0x')" "$($READELF -x .one prog | grep ' 0x')"
done
expect_error '\.text is loaded' -- $LD start.o '--compress-sections=*=zlib' -o failed
