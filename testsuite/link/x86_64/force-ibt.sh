# -z force-ibt marks the output, and names the objects that are not ready for that.
gild_only
only_on x86_64 i386
bare_start
$LD start.o -z force-ibt -o prog 2>messages
expect_match 'start.o: lacks the IBT property' cat messages
expect_match IBT $READELF -n prog
