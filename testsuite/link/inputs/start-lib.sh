# Objects between --start-lib and --end-lib behave as an archive's members.
unlike_gnu_ld "GNU ld has no --start-lib"
compile inner.c <<<'int inner(void) { return 3; }'
compile outer.c <<<'int inner(void); int outer(void) { return inner() + 1; }'
compile idle.c <<<'int nowhere(void); int idle(void) { return nowhere(); }'
compile main.c <<<'int outer(void); int main(void) { return outer(); }'
$CC main.o -Wl,--start-lib inner.o idle.o outer.o -Wl,--end-lib -o prog
expect_status 4 run ./prog
expect_no_match ' idle$' $NM prog
