# Objects from clang -ffat-lto-objects reach LLVM's plugin, also from archives. Without it they are plain objects.
only_on x86_64
echo 'int helper(int x) { return 3 * x; }' >helper.c
echo 'int helper(int); int main(int count, char **unused) { return helper(count); }' >main.c
for kind in full thin; do
    clang-19 -O2 -flto=$kind -ffat-lto-objects -c helper.c main.c
    rm -f lib.a
    $AR rc lib.a helper.o
    for input in helper.o lib.a '-Wl,--whole-archive lib.a -Wl,--no-whole-archive'; do
        clang-19 -O2 -flto=$kind -ffat-lto-objects --ld-path="$LINKER_DIR/ld" main.o $input -o prog
        expect_status 3 run ./prog
        expect_no_match 'call.*<helper>' $OBJDUMP -d prog
        expect_no_match 'jmp.*<helper>' $OBJDUMP -d prog
    done
done
$CC main.o lib.a -o prog
expect_status 3 run ./prog
expect_match 'jmp.*<helper>' $OBJDUMP -d prog
expect_no_match llvm.lto $READELF -SW prog

unlike_gnu_ld "it joins the modules into one that LLVM cannot read"
$LD -r main.o helper.o -o both.o
clang-19 -O2 -flto --ld-path="$LINKER_DIR/ld" both.o -o prog
expect_status 3 run ./prog
