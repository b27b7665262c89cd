# For every target, --link-deferred gives the program that an ordinary link would have written.
gild_only
compile main.c -fPIC <<<'void absent(void); int main(int count, char **words) { if (count > 1) absent(); return 5; }'
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -Wl,--deferred -o prog
    $CC $mode main.o -Wl,--unresolved-symbols=trap -o plain
    program=$($LD --link-deferred prog)
    cmp plain "$program"
    expect_status 5 run "$program"
done

# The stub runs on this machine, which runs the program if it can.
$CC -static main.o -Wl,--deferred -o prog
status=0
./prog 2>messages || status=$?
if ((status != 5)); then
    expect_equal 127 $status
    expect_match 'cannot run the program' cat messages
fi
