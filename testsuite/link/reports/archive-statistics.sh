# --print-archive-stats counts the members of each archive, and those that are linked.
gild_only
bare_start
for name in a b c; do compile $name.c <<<"int $name;"; done
$AR rc both.a a.o b.o
$AR rc unused.a c.o
expect_output $'members\textracted\tarchive\n2\t1\tboth.a\n1\t0\tunused.a' \
    $LD start.o -u a both.a unused.a both.a --print-archive-stats=- -o prog
expect_error 'also an input' -- $LD start.o both.a --print-archive-stats=both.a -o failed
