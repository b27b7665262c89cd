# Members may share a name, have a long one, or be text of odd length that misaligns those behind it.
mkdir first second
compile first/same.c <<<'int first(void) { return 1; }'
compile second/same.c <<<'int second(void) { return 2; }'
compile a_name_too_long_for_the_header.c <<<'int third(void) { return 4; }'
compile main.c <<<'int first(), second(), third(); int main(void) { return first() + second() + third(); }'
printf 'odd' >notes.txt
$AR qcs lib.a notes.txt first/same.o second/same.o a_name_too_long_for_the_header.o
$CC main.o lib.a -o prog
expect_status 7 run ./prog
