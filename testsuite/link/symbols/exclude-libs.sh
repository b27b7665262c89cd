# --exclude-libs keeps the symbols of the named archives, or of all, from being exported.
for name in one two; do
    compile $name.c -fPIC <<<"int $name(void) { return 1; }"
    $AR rcs lib$name.a $name.o
done
compile sum.c -fPIC <<<'int one(void), two(void); int sum(void) { return one() + two(); }'
$CC -shared sum.o libone.a libtwo.a -Wl,--exclude-libs,libone.a -o some.so
expect_output "sum two" exported_symbols some.so
$CC -shared sum.o libone.a libtwo.a -Wl,--exclude-libs=ALL -o all.so
expect_output sum exported_symbols all.so

# The name is hidden even if another file's definition wins.
compile spare.c -fPIC <<<'int one(void) { return 1; } __attribute__((weak)) int sum(void) { return 0; }'
$AR rcs libspare.a spare.o
$CC -shared sum.o libspare.a libtwo.a -Wl,--exclude-libs,libspare.a -o other.so
expect_output two exported_symbols other.so
