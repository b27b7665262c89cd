# A stub works after the driver has removed its objects, response files and resolution file.
gild_only
only_on x86_64
needs_dynamic_build
mkdir temporary
export TMPDIR=$PWD/temporary
echo 'int value(void); int main(void) { return value(); }' >main.c
echo main.c value.o >words
check() {
    local compiler=$1
    shift
    $compiler "$@" -c -xc - -o value.o <<<'int value(void) { return 3; }'
    $compiler "$@" @words -Wl,--deferred,--stats -o prog
    expect_output '' ls temporary
    (cd / && expect_status 3 env -i "$OLDPWD/prog" 2>/dev/null)
    $compiler "$@" -c -xc - -o value.o <<<'int value(void) { return 4; }'
    expect_status 4 ./prog 2>/dev/null
    expect_status 4 ./prog 2>messages
    expect_output '' cat messages
    expect_output '' ls temporary
}
check "$CC"
check "$CC" -static
check "$CC" -O2 -g -flto
check "clang -B$LINKER_DIR -fuse-ld=gold"

# A pipe is saved too, and a file that merely looks temporary is still followed.
$CC main.c -Wl,--deferred,/dev/stdin -o prog < <(cat value.o)
expect_status 4 ./prog </dev/null
cp value.o temporary/ccvalues.o
$CC main.c "$TMPDIR/ccvalues.o" -Wl,--deferred -o prog
expect_status 4 ./prog
$CC -c -xc - -o temporary/ccvalues.o <<<'int value(void) { return 5; }'
expect_status 5 ./prog

# So is one that is named by way of /proc.
$CC main.c /proc/self/cwd/temporary/ccvalues.o -Wl,--deferred -o prog
$CC -c -xc - -o temporary/ccvalues.o <<<'int value(void) { return 6; }'
expect_status 6 ./prog

# A ready list is used up when the stub is written.
$CC main.c -Wl,--deferred,--start-pending,value.o,--end-pending,--ready-list=- -o prog <<<value.o
expect_status 4 ./prog </dev/null
