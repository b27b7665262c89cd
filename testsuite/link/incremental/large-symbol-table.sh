# An edit to an early object does not move the rest of a large symbol table, which still lists what it should.
gild_only
only_on x86_64 sparc32
printing_main
{
    echo .data
    printf 'local%d: .byte 0\n' {1..30000}
    seq 30000 | sed 's/.*/.globl global&\nglobal&: .byte 0/'
} >many.s
$CC -c many.s -Wa,--noexecstack

names_in() {
    $NM -p "$1" | awk '{ print $(NF - 1), $NF }' | sort
}
# edit COUNT: value.o gets so many local and global variables.
edit() {
    {
        seq "$1" | sed 's/.*/static int quiet& __attribute__((used)); int loud&;/'
        echo "int value(void) { return $1; }"
    } | compile value.c -fPIC
    $CXX main.o value.o many.o -o prog -Wl,--incremental,--incremental-report 2>report
    expect_output "$1" run ./prog
    $CXX main.o value.o many.o -o full
    expect_equal "$(names_in full)" "$(names_in prog)"
    expect_no_match Warning $READELF -sW prog
}
edit 1
edit 2
for count in 40 3; do
    edit $count
    expect_that "$(sed -n 's/.*updated.*pages written: //p' report) < 50"
done
edit 1500
edit 1
$STRIP -g prog
expect_output 1 run ./prog
