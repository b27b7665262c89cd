# --dynamic-list-data exports a program's variables under LTO too, and none of its functions.
only_on x86_64
unlike_gnu_ld 'it lets the compiler drop them'
echo 'int variable = 3; int function(void) { return 1; } int main(void) { return 0; }' >main.c
for compiler in "$CC" "clang -B$LINKER_DIR -fuse-ld=gold"; do
    $compiler -O2 -flto main.c -Wl,--dynamic-list-data -o prog
    expect_match variable exported_symbols prog
    expect_no_match function exported_symbols prog
done
