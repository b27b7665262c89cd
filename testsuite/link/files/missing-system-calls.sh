# A link gives the same bytes where a file system or a sandbox refuses the less common system calls.
gild_only
only_on x86_64
[[ $($NM "$LINKER") != *__[at]san_init* ]] || skip 'a sanitizer needs these calls itself'
strace -o /dev/null true || skip 'processes cannot be traced'
bare_start
$LD start.o -o expected
mkdir out

# without CALLS ERROR COMMAND...
without() {
    strace -f -o /dev/null -e inject="$1:error=$2" "${@:3}"
}

# Failing access() hides /proc, so the output is made under a temporary name.
for calls in fallocate linkat access linkat,rename madvise clone,clone3 statfs,fstatfs memfd_create prctl \
    sched_getaffinity,sched_setaffinity,sched_yield statx,renameat2,getrandom,sysinfo; do
    for error in ENOSYS EPERM; do
        for old in '' old; do
            printf %s "$old" >out/prog
            without $calls $error $LD start.o --threads=3 -o out/prog
            cmp expected out/prog
            [[ -x out/prog ]]
            expect_output prog ls -A out
        done
    done
done
without fallocate EINVAL $LD start.o -o prog
cmp expected prog
without getrandom ENOSYS $LD start.o --build-id=uuid -o one
without getrandom ENOSYS $LD start.o --build-id=uuid -o other
[[ $(build_id one) != "$(build_id other)" ]]
