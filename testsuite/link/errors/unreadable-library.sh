# A library that is there but cannot be read is named, with the cause.
gild_only
bare_start
ln -s libgone.so.1 libgone.so
expect_error 'cannot find -lgone' 'libgone.so cannot be read: .*link to nothing' -- $LD start.o -L. -lgone
mkdir libfolder.a
expect_error 'cannot find -lfolder' 'libfolder.a cannot be read: .*directory' -- $LD start.o -L. -lfolder
