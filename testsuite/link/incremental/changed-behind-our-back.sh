# An edit of the output that keeps its size and time never reaches the next output, even if a new or removed
# hard link has hidden the change time.
gild_only
only_on x86_64
printing_main
compile ballast.c -fPIC <<<'const char ballast[9 << 20] = { [5 << 20] = 77, 65, 82, 75, 69, 68 };
    __asm__(".data; .fill 9 << 20, 1, 1");'
number=0
link() {
    value_object $((++number))
    $CXX main.o value.o ballast.o -o prog -Wl,--incremental
    expect_output $number ./prog
    grep -q MARKED prog
}
tamper() {
    touch -r "$1" old-time
    printf 'WRONG!' | dd of="$1" bs=1 seek="$(grep -abo MARKED "$1" | cut -d: -f1)" conv=notrunc status=none
    touch -r old-time "$1"
}

link
tamper prog
link
tamper prog
rm prog
link
tamper prog
ln prog uplifted
link

# The spare image is changed through its other name.
ln -f prog uplifted
link
tamper uplifted
ln -f prog uplifted
link
link

# Another file takes the output's place.
cp prog copy
tamper copy
mv copy prog
link
$STRIP -p prog
link
expect_match ' T main' $NM prog
