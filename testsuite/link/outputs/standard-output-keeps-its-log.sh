# A report to /dev/stdout or /dev/stderr joins the log that the stream goes to.
gild_only
bare_start
$LD start.o -o prog -Map=map
{
    echo before
    $LD start.o -o prog -Map=/dev/stdout
    $LD start.o -o prog -Map=/dev/stderr
    echo after
} >log 2>&1
expect_equal "$(echo before && cat map map && echo after)" "$(cat log)"
