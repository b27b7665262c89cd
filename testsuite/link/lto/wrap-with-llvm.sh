# --wrap reaches a call whose caller and callee are both LLVM's bitcode.
only_on x86_64
unlike_gnu_ld "it misses the calls within the merged module"
echo 'int price(int n) { return n * 4; }' >real.c
echo 'int __real_price(int); int __wrap_price(int n) { return __real_price(n) + 100; }' >wrap.c
echo 'int price(int); int main(int count, char **unused) { return price(count + 4); }' >main.c
clang-19 -c -O2 wrap.c -o plain-wrap.o
for kind in full thin; do
    clang-19 -c -O2 -flto=$kind main.c wrap.c real.c
    for wrapper in wrap.o plain-wrap.o; do
        clang-19 -O2 -flto=$kind --ld-path="$LINKER_DIR/ld" main.o $wrapper real.o -Wl,--wrap=price,--gc-sections -o prog
        expect_status 120 run ./prog
    done
done
