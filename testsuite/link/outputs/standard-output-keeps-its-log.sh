# A report to standard output or error, under any of their names, joins the log that the stream goes to.
gild_only
bare_start
$LD start.o -o prog -Map=map
ln -s /dev/fd/1 alias
for name in /dev/stdout /dev/stderr /dev/fd/1 /proc/self/fd/2 alias; do
    {
        echo before
        $LD start.o -o prog -Map=$name
        echo after
    } >log 2>&1
    expect_equal "$(echo before && cat map && echo after)" "$(cat log)"
done
