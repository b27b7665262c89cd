# A library in which no object has a global symbol has no _init or _fini either, and can be loaded.
compile empty.c -fPIC <<<''
compile local.c -fPIC <<<'static volatile int calls; __attribute__((constructor)) static void hook(void) { calls++; }'
empty_main
for name in empty local; do
    $CC -shared -nostdlib $name.o -o lib$name.so
    expect_no_match '\((INIT|FINI)\)' $READELF -d lib$name.so
done
$CC main.o -Wl,--no-as-needed ./libempty.so ./liblocal.so -o prog
run ./prog

# Nor does any other name count as defined there.
expect_error 'undefined symbol|not defined' -- $LD -shared empty.o --require-defined=absent -o lib.so
