# .comment names gild and, once, the compiler. No note claims that gold made the file, as rustc would warn.
gild_only
empty_main
$CC main.o -o prog
expect_match 'gild [0-9]+\.[0-9]+' $READELF -p .comment prog
expect_equal "" "$($READELF -p .comment prog | sed -n 's/^ *\[.*\] *//p' | sort | uniq -d)"
expect_match 'GCC: ' $READELF -p .comment prog
expect_no_match gold-version $READELF -S prog
