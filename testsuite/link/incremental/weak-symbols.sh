# Unchanged code sees a weak symbol come, be overridden and go.
gild_only
compile main.c -fPIC <<<'int hook(void) __attribute__((weak)); int main(void) { return hook ? hook() : 9; }'
for mode in "${ALL_MODES[@]}"; do
    compile first.c -fPIC <<<'int first;'
    compile second.c -fPIC <<<'int second;'
    expect_full_link '' $mode main.o first.o second.o -o prog
    step() {
        compile "$2.c" -fPIC <<<"$3"
        $CXX $mode main.o first.o second.o -o prog -Wl,--incremental
        expect_status "$1" run ./prog
    }
    step 2 second '__attribute__((weak)) int hook(void) { return 2; }'
    step 1 first '__attribute__((weak)) int hook(void) { return 1; }'
    step 3 second 'int hook(void) { return 3; }'
    step 1 second 'int second;'
    step 9 first 'int first;'
done
