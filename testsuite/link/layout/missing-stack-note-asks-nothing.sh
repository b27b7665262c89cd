# An object without .note.GNU-stack leaves the stack unexecutable.
unlike_gnu_ld "GNU ld takes a missing note as a request"
empty_main
echo '.text; nop' >silent.s
$CC -c silent.s
$CC main.o silent.o -o prog
expect_match 'GNU_STACK.* RW ' $READELF -l prog
