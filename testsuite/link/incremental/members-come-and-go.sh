# An update links the members that a full link would, in every kind of archive.
gild_only
printing_main
compile first.c -fPIC -g <<<'int first(void) { return 1; } int unused_so_far(void) { return 20; }'
compile second.c -fPIC -g <<<'int third(void), unused_so_far(void); int second(void) { return third() + unused_so_far(); }'
compile third.c -fPIC -g <<<'int third(void) { return 300; }'
compile rival.c -fPIC -g <<<'int unused_so_far(void) { return 5000; }'
$AR rcs indexed.a rival.o first.o second.o third.o
$AR rcsT thin.a rival.o first.o second.o third.o
$AR rcS plain.a rival.o first.o second.o third.o
calling() { compile value.c -fPIC -g <<<"int first(void), second(void); int value(void) { return $1; }"; }
for archive in indexed.a thin.a plain.a -Wl,--start-lib,rival.o,first.o,second.o,third.o,--end-lib; do
    rm -f prog
    calling 'first()'
    $CXX main.o value.o "$archive" -o prog -Wl,--incremental
    # Only the new member seeks a name that the old one has defined all along, so the rival stays out.
    calling 'first() + second()'
    expect_update main.o value.o "$archive" -o prog
    expect_output 321 run ./prog
    calling 'second()'
    expect_update main.o value.o "$archive" -o prog
    expect_output 5300 run ./prog
    expect_no_match ' first$' $NM prog
    calling 7
    expect_update main.o value.o "$archive" -o prog
    expect_output 7 run ./prog
    expect_no_match ' (second|third|unused_so_far)$' $NM prog
done

# An archive gets a new name, and so do its members, as in Rust. Only the edited one is linked again.
calling 'first() + second()'
expect_update main.o value.o indexed.a -o prog
compile third.c -fPIC -g <<<'int third(void) { return 400; }'
for name in first second third; do cp $name.o $name.2.o; done
$AR rcs renamed.a first.2.o second.2.o third.2.o
expect_match 'updated.*objects changed: 1, linked again: 1 ' $CXX main.o value.o renamed.a -o prog -Wl,--incremental,--stats
expect_output 421 run ./prog

# Archives join and leave the command, and one of them is linked whole.
compile third.c -fPIC -g <<<'int third(void) { return 500; } int never_called;'
$AR rcs early.a third.o
expect_update main.o value.o -Wl,--whole-archive early.a -Wl,--no-whole-archive renamed.a -o prog
expect_output 521 run ./prog
expect_update main.o value.o renamed.a -o prog
expect_output 421 run ./prog
expect_no_match never_called $NM prog
