# An empty object, an output that would replace an input, and a stray compiler option are all errors.
gild_only
bare_start
: >empty.o
expect_error empty.o empty -- $LD start.o empty.o
cp start.o copy.o
expect_error 'also an input' -- $LD start.o -o ./start.o
cmp start.o copy.o
expect_error PIC -- $LD start.o -fPIC
