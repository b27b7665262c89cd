# An output under /proc/self/cwd, which reproducible builds use, is replaced and not written in place.
gild_only
bare_start
$LD start.o -o prog
ln prog twin
cp prog old
$LD start.o -s -o /proc/self/cwd/prog
cmp twin old
