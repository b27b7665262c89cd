# A thin archive whose member has been removed is an error.
unlike_gnu_ld "GNU ld passes over the member"
bare_start
compile gone.c <<<'int value = 1;'
$AR rcsT thin.a gone.o
rm gone.o
expect_error 'gone.o|thin.a' -- $LD start.o -u value thin.a -o prog
