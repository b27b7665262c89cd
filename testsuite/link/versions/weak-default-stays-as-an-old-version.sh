# A weak name@@V1 that loses to name@@V2 still serves the programs that need V1.
compile weak.c -fPIC <<<'__attribute__((weak)) int old(void) { return 1; } __asm__(".symver old, get@@V1");'
compile strong.c -fPIC <<<'int new(void) { return 2; } __asm__(".symver new, get@@V2");'
compile plain.c -fPIC <<<'int get(void) { return 2; }'
compile main.c -fPIC <<<'int get(void); int main(void) { return get(); }'
echo 'V1 { }; V2 { global: get; } V1;' >versions
$CC -shared weak.o -Wl,--version-script=versions -o lib.so
$CC main.o ./lib.so -o old-program
check() {
    $CC -shared "$@" -Wl,--version-script=versions -o lib.so
    expect_status 1 run ./old-program
    $CC main.o ./lib.so -o new-program
    expect_status 2 run ./new-program
}
unlike_gnu_ld 'it exports two default versions, or in the other order drops V1'
check strong.o weak.o
check weak.o strong.o
check plain.o weak.o
for objects in 'strong.o weak.o' 'weak.o strong.o'; do
    $LD -r $objects -o both.o
    check both.o
done
