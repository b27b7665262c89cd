# A library may leave a symbol undefined, but not under -z defs, and never a hidden one.
compile lib.c -fPIC <<<'int absent(void); int relay(void) { return absent(); }'
$CC -shared lib.o -o allowed.so
for option in -z,defs --no-undefined; do
    expect_error absent undefined -- $CC -shared lib.o -Wl,$option -o lib.so
done
shared_library libdefines.so <<<'int concealed;'
compile hidden.c -fPIC <<<'extern int concealed __attribute__((visibility("hidden"))); int *pointer = &concealed;'
expect_error concealed -- $CC -shared hidden.o ./libdefines.so -o lib.so
