# Distributed ThinLTO: one link writes only indexes, backends run on their own, and a plain link joins them.
only_on x86_64
echo 'int used(void) { return 8; }' >used.c
echo 'int used(void); int main(void) { return used(); }' >main.c
clang -c -O2 -flto=thin used.c main.c
clang -B"$LINKER_DIR" -fuse-ld=gold -flto=thin main.o used.o -Wl,-plugin-opt=thinlto-index-only=objects -o prog
expect_output $'main.o\nused.o' cat objects
for name in main used; do
    clang -c -O2 -x ir $name.o -fthinlto-index=$name.o.thinlto.bc -o $name.native.o
done
$CC main.native.o used.native.o -o prog
expect_status 8 run ./prog
