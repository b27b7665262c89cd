# The plugin deletes its object before the output is made, so ext4 gives the output the same inode number.
# That does not make the output an input.
gild_only
only_on x86_64
echo 'int main(void) { return 7; }' >main.c
clang-19 -flto -c main.c
for _ in 1 2 3; do
    rm -f prog
    TMPDIR=$PWD clang-19 -B"$LINKER_DIR" -flto main.o -Wl,--reproduce=link.tar,-Map=prog.map -o prog
    expect_status 7 run ./prog
done
