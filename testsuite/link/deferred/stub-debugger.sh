# In gdb, breakpoints stop in the real program, and never in the stub or the linker.
gild_only
only_on x86_64
cat >main.c <<'END'
int parse_options(int value) { return value + 1; }
int main(int count, char **words) { return parse_options(count); }
END
for mode in "${ALL_MODES[@]}"; do
    $CC -g $mode main.c -Wl,--deferred -o prog
    debug prog 'break main' 'set breakpoint pending on' 'break parse_options' 'run a b' continue continue >session
    expect_match 'Breakpoint 1, main \(count=3, .* at main.c:2' cat session
    expect_match 'Breakpoint 2, parse_options \(value=3\) at main.c:1' cat session
    expect_match 'exited with code 04' cat session
    expect_output 2 grep -c '^Breakpoint [0-9.]*,' session
done

# After the first run gdb holds the real program, so it takes "file" to come back to the stub.
$CC -g -c main.c
$CC main.o -Wl,--deferred -o prog
sed 's/+ 1/+ 5/' main.c >edited.c
debug prog run "shell $CC -g -c edited.c -o main.o" 'file prog' start continue >session
expect_match 'exited with code 02' cat session
expect_match 'breakpoint 1, main .* at edited.c:2' cat session
expect_match 'exited with code 06' cat session
