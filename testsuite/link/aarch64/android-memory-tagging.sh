# The --android-memtag options make a note, and the same requests as dynamic tags.
only_on aarch64
gild_only
bare_start
$LD -shared start.o --android-memtag-mode=async --android-memtag-heap -o heap.so
llvm-readelf-19 --notes --dynamic heap.so >listing
for line in 'Tagging Mode: ASYNC' 'Heap: Enabled' 'Stack: Disabled'; do
    expect_match "$line" cat listing
done
$LD -shared start.o --android-memtag-mode=sync --android-memtag-stack -o stack.so
expect_match 'Tagging Mode: SYNC' llvm-readelf-19 --notes stack.so
tags() { $READELF -d "$1" | awk '/0x000000007000000[9bc]/ { printf "%s ", $NF }'; }
expect_output '0x1 0x1 0x0 ' tags heap.so
expect_output '0x0 0x0 0x1 ' tags stack.so
expect_error 'do nothing without' -- $LD start.o --fatal-warnings --android-memtag-heap -o prog
