# A plain definition that beats a weak name@@VERSION has that version, inside the library and outside.
compile weak.c -fPIC <<<'__attribute__((weak)) int fallback(void) { return 1; } __asm__(".symver fallback, get@@V1");'
compile strong.c -fPIC <<<'int get(void) { return 2; }'
chosen='int get(void); __asm__(".symver get, get@V1");'
compile inner.c -fPIC <<<"$chosen int inner(void) { return get(); }"
compile main.c -fPIC <<<"$chosen int inner(void); int main(void) { return 10 * inner() + get(); }"
echo 'V1 { }; V2 { global: inner; local: *; };' >versions
check() {
    $CC -shared "$@" inner.o -Wl,--version-script=versions -o lib.so
    expect_match ' get@@V1$' $READELF --dyn-syms lib.so
    $CC main.o ./lib.so -o prog
    expect_status 22 run ./prog
}
check weak.o strong.o

unlike_gnu_ld "in this order it keeps both definitions"
check strong.o weak.o
echo 'V1 { }; V2 { get; };' >versions
$CC -shared strong.o weak.o -Wl,--version-script=versions -o moved.so
expect_match ' get@@V2$' $READELF --dyn-syms moved.so
