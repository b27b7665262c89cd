# --wrap works when the caller, the wrapper or the original is compiled for link-time optimization.
echo 'int price(int n) { return n * 4; }' >real.c
echo 'int __real_price(int); int __wrap_price(int n) { return __real_price(n) + 100; }' >wrap.c
echo 'int price(int); int main(void) { return price(5); }' >main.c
for name in main wrap real; do
    $CC -c -O2 $name.c -o $name.o
    $CC -c -O2 -flto $name.c -o $name-lto.o
done
for files in 'main.o wrap-lto.o real.o' 'main-lto.o wrap.o real.o' 'main.o wrap.o real-lto.o' 'main-lto.o wrap-lto.o real.o'; do
    $CC -O2 -flto $files -Wl,--wrap=price -o prog
    expect_status 120 run ./prog
done

unlike_gnu_ld "it lets GCC bind a call whose two ends are both in IR"
for files in 'main-lto.o wrap-lto.o real-lto.o' 'real-lto.o main-lto.o wrap.o'; do
    $CC -O2 -flto $files -Wl,--wrap=price -o prog
    expect_status 120 run ./prog
done

# One wrapped function calls another, and they share a variable and an inline function's static with the rest.
header='inline int &calls() { static int n; return n; } extern int base; extern "C" int outer(), inner();'
compile outer.cc -g -O2 -flto <<<"$header int outer() { calls()++; return inner() + base; }"
compile inner.cc -g -O2 -flto <<<"$header int inner() { calls()++; return 1; }"
compile user.cc -g -O2 -flto <<EOF
$header int base = 2;
extern "C" int __real_outer(), __real_inner();
extern "C" int __wrap_outer() { return __real_outer() + 10; }
extern "C" int __wrap_inner() { return __real_inner() + 20; }
int main() { int sum = outer(); return sum + 100 * calls(); }
EOF
$AR rcS lib.a outer.o inner.o
mkdir temporary
TMPDIR=$PWD/temporary $CC -O2 -flto user.o lib.a -Wl,--wrap=outer,--wrap=inner -o prog
expect_status 233 run ./prog
expect_output '' ls temporary

# A definer whose other function overrides a weak one in IR cannot be compiled apart, and the link says so.
compile strong.c -O2 -flto <<<'int price(int n) { return n; } int hook(void) { return 2; }'
compile weak.c -O2 -flto <<<'int price(int); __attribute__((weak)) int hook(void) { return 1; }
    int main(void) { price(1); return hook(); }'
$CC -O2 -flto weak.o strong.o wrap.o -Wl,--wrap=price -o prog 2>messages
expect_match 'weak.o: --wrap can miss the uses of price' cat messages
expect_status 2 run ./prog
