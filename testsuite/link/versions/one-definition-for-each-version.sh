# A library never offers the loader two definitions of one name in one version.
compile retired.c -fPIC <<<'int old(void) { return 1; } __asm__(".symver old, get@V1");'
compile plain.c -fPIC <<<'int get(void) { return 2; }'
compile default.c -fPIC <<<'int new(void) { return 3; } __asm__(".symver new, get@@V1");'
compile weak.c -fPIC <<<'__attribute__((weak)) int new(void) { return 4; } __asm__(".symver new, get@@V1");'
compile main.c -fPIC <<<'int get(void); __asm__(".symver get, get@V1"); int main(void) { return get(); }'
echo 'V1 { global: get; local: *; };' >versions
for other in plain.o weak.o; do
    $CC -shared $other retired.o -Wl,--version-script=versions -o lib.so
    $READELF --dyn-syms lib.so >symbols
    expect_output 1 grep -c ' get@' symbols
    $CC main.o ./lib.so -o prog
    expect_status 1 run ./prog
done
expect_error 'multiple definition' get@V1 -- $CC -shared retired.o default.o -Wl,--version-script=versions -o both.so
