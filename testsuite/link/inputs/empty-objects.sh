# Objects without code, data or even a symbol table do no harm.
empty_main
compile nothing.c </dev/null
compile blank.s </dev/null
$STRIP -o stripped.o nothing.o
$CC nothing.o blank.o stripped.o main.o -o prog
run ./prog
