# Each use of an undefined symbol is shown with its source line, or without debug information with its function.
gild_only
cat >source.c <<'END'
int absent(void);
int (*table[])(void) = { absent };
int first(void)
{
    return absent() + absent();
}
int main(void) { return absent(); }
END
$CC -g -c source.c -o debug.o
$CC -c source.c -o plain.o
expect_error 'undefined symbol: absent' "source.c:5: error: undefined reference to 'absent' in first, in debug.o" \
    'source.c:7: error: .* in main' 'debug.o:source.c:table: error: .* at .*source.c:2' -- \
    $CC debug.o -o prog >messages
expect_equal 1 "$(grep -c source.c:5 messages)"
expect_error "plain.o:source.c:first: error: undefined reference to 'absent'" -- $CC plain.o -o prog
expect_match "source.c:5: warning: undefined reference" $CC debug.o -Wl,--warn-unresolved-symbols -o prog

shared_library libneeds.so <<<'int absent(void); int relay(void) { return absent(); }'
expect_error 'source.c:7: error' "libneeds.so: error: undefined reference to 'absent'" -- \
    $CC debug.o -Wl,--no-as-needed ./libneeds.so -o prog >messages
expect_equal 1 "$(grep -c 'undefined symbol' messages)"
