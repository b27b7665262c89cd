# With -C, the inputs and the output are relative to another directory.
gild_only
bare_start
mkdir work
mv start.o work
$LD start.o -C work -o prog
expect_match _start $NM work/prog
expect_error 'cannot change to the directory absent' -- $LD --directory=absent start.o -o failed
expect_output /target $LD --sysroot=/target --print-sysroot
