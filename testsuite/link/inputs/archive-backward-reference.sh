# An archive may serve a reference that comes after it on the command line.
unlike_gnu_ld "GNU ld never looks back"
compile value.c <<<'int value(void) { return 6; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
$AR rcs lib.a value.o
$CC lib.a main.o -o prog
expect_status 6 run ./prog
