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
