# LLVM's full and thin LTO, with bitcode in an archive without an index, and between --start-lib and --end-lib.
only_on x86_64
unlike_gnu_ld 'it needs an index, and lacks --start-lib'
echo 'int used(void) { return 8; }' >used.c
echo 'int missing(void); __attribute__((constructor)) void unused(void) { missing(); }' >unused.c
echo 'int used(void); int main(void) { return used(); }' >main.c
for kind in full thin; do
    clang -c -O2 -flto=$kind used.c unused.c main.c
    rm -f lib.a
    $AR rcS lib.a unused.o used.o
    for inputs in lib.a '-Wl,--start-lib unused.o used.o -Wl,--end-lib'; do
        clang -B"$LINKER_DIR" -fuse-ld=gold -O2 -flto=$kind main.o $inputs -o prog
        expect_status 8 run ./prog
    done
done
