# --separate-debug-file leaves a stripped program, whose link leads tools to the debug information.
gild_only
compile main.c -g <<<$'static int answer = 42;\nint main(void) { return answer; }'
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -Wl,--build-id,--separate-debug-file -o prog
    expect_status 42 run ./prog
    expect_no_match '\.debug_|\.symtab' $READELF -S prog
    expect_equal "$(build_id prog)" "$(build_id prog.dbg)"
    expect_match 'main.c:2' $ADDR2LINE -e prog "$(printf %x "$(symbol_address prog.dbg main)")"
done
$CC main.o -Wl,--separate-debug-file=other.debug,--compress-debug-sections=zlib -o prog
if on x86_64; then
    expect_match '= 42' debug prog 'break main' run 'print answer'
fi
expect_error 'the same file' -- $LD -e main main.o --separate-debug-file=./out -o out
