# Code that --gc-sections would now drop does not keep a library from loading.
gild_only
compile helper.c -fPIC -fvisibility=hidden <<<'extern int absent __attribute__((visibility("default")));
    int helper(void) { return absent; }'
for result in 'helper()' 1; do
    compile edited.c -fPIC <<<"int helper(void); int f(void) { return $result; }"
    $CC -shared edited.o helper.o -o lib.so -Wl,--incremental,--gc-sections
done
expect_no_match ' U absent' $NM -D lib.so
