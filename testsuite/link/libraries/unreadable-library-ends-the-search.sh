# A library that is there but cannot be read is an error. The search does not go on to another of that name.
gild_only
only_on x86_64
bare_start
mkdir first second
echo '!<arch>' | tee first/libw.a >second/libw.a
for cause in EACCES EPERM ESTALE; do
    expect_error first/libw.a -- strace -f -qq --output=/dev/null -P "$PWD/first/libw.a" -e inject=open,openat:error=$cause \
        $LD start.o -L"$PWD/first" -Lsecond -lw -o prog
done
rm first/libw.a
mkdir first/libw.a
$LD start.o -Lfirst -Lsecond -lw -o prog
