# An output or report whose name cannot be replaced is overwritten, but only by a link that succeeds.
gild_only
only_on x86_64
bare_start
compile broken.c <<<'extern int absent; int *pointer = &absent;'
$LD start.o -o expected
as_user=()
((EUID != 0)) || as_user=(setpriv --bounding-set '-dac_override,-fowner' --inh-caps '-dac_override,-fowner')

# check_overwriting DIRECTORY
check_overwriting() {
    head -c 100000 /dev/urandom | tee old "$1/prog" >"$1/map"
    expect_error absent -- "${as_user[@]}" $LD start.o broken.o -o "$1/prog"
    cmp old "$1/prog"
    "${as_user[@]}" $LD start.o -o "$1/prog" -Map="$1/map"
    cmp expected "$1/prog"
    expect_match '\.text' cat "$1/map"
    expect_output $'map\nprog' ls -A "$1"
}

mkdir fixed
touch fixed/prog fixed/map
chmod a-w fixed
trap 'chmod u+w fixed' EXIT
check_overwriting fixed
[[ -x fixed/prog ]]
expect_error 'fixed/new: Permission denied' -- "${as_user[@]}" $LD start.o -o fixed/new

# Overwriting would reach an input through a hard link, where replacing does not.
cat start.o >fixed/prog
ln fixed/prog twin.o
expect_error 'also an input' -- "${as_user[@]}" $LD twin.o -o fixed/prog
cmp start.o twin.o

mkdir -m 1777 sticky
install -m 777 /dev/null sticky/prog
install -m 666 /dev/null sticky/map
if chown -R 65534 sticky 2>/dev/null; then
    check_overwriting sticky
fi

unshare -rm true || skip 'no mount namespace is to be had'
echo old | tee mounted >point
unshare -rm sh -ec "mount --bind mounted point; $LD start.o -o point"
cmp expected mounted
