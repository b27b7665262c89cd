# The name decides about .symver under "local: *", symbols that a dynamic list omits, and common symbols.
gild_only
compile lib.c -fPIC <<'EOF'
int width_impl(void) { return 80; }
__asm__(".symver width_impl, width@@TERM_2");
EOF
echo 'TERM_2 { local: *; };' >lib.map
$CC -shared lib.o -Wl,--version-script=lib.map -o gold.so
$CC_AS_LD -shared lib.o -Wl,--version-script=lib.map -o ld.so
expect_match width exported_symbols gold.so
expect_no_match width exported_symbols ld.so

compile inner.c -fPIC <<<'int inner(void) { return 1; } int outer(void) { return inner(); }'
compile main.c -fPIC <<<'int outer(void); int inner(void) { return 2; } int main(void) { return outer(); }'
echo '{ outer; };' >list
$CC -shared inner.o -Wl,--dynamic-list=list -o libinner.so
$CC main.o ./libinner.so -o prog
expect_status 2 run ./prog
$CC_AS_LD -shared inner.o -Wl,--dynamic-list=list -o libinner.so
expect_status 1 run ./prog

compile common.c -fPIC -fcommon <<<'int level; int main(void) { return level; }'
compile level.c -fPIC <<<'int level = 5;'
$AR rc liblevel.a level.o
$CC -shared level.o -o liblevel.so
for library in liblevel.a ./liblevel.so; do
    $CC common.o -Wl,--no-as-needed $library -o prog
    expect_status 0 run ./prog
    $CC_AS_LD common.o -Wl,--no-as-needed $library -o prog
    expect_status 5 run ./prog
done

# A deferred link keeps the rules of the name that wrote its stub.
if on x86_64; then
    $CC common.o liblevel.a -Wl,--deferred -o stub
    expect_status 0 ./stub
    $CC_AS_LD common.o liblevel.a -Wl,--deferred -o stub
    expect_status 5 ./stub
fi
