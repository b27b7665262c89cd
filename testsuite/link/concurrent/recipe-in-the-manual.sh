# The Makefile in docs/concurrent.md builds the ordinary program with any number of jobs, does nothing when that is up
# to date, and stops when a compile or the link fails.
gild_only
# shellcheck disable=SC2016
sed -n '/^```make$/,/^```$/{/^```/!p}' "${TEST_SCRIPT%/*}/../../../docs/concurrent.md" >Makefile
unset MAKEFLAGS MAKELEVEL MFLAGS
build() {
    timeout 120 make CC="$CC" CFLAGS=-g "$@"
}

echo 'int parse(void), print(int); int main(void) { return print(parse()); }' >main.c
echo 'int print(int value) { return value + 1; }' >print.c
for jobs in -j1 -j8; do
    rm -f ./*.o program
    echo 'int parse(void) { return 6; }' >parse.c
    expect_no_match 'gild:|jobserver' build $jobs
    expect_status 7 run ./program
    mv program concurrent
    build program
    cmp concurrent program
    expect_no_match . build $jobs

    rm parse.o program
    echo 'int parse(void) { return' >parse.c
    expect_status 2 build $jobs 2>messages
    expect_match 'parse.o: still pending' cat messages
    [[ ! -e program ]]

    echo 'int parse(void) { return 8; }' >parse.c
    expect_status 2 build $jobs LDFLAGS=-Wl,--no-such-option
    build $jobs
    expect_status 9 run ./program
done
