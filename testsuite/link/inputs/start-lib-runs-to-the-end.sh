# Without --end-lib, the rest of the command line is the library.
unlike_gnu_ld "it has no --start-lib"
compile entry.c -fno-pic <<<'int used(void); int entry(void) { return used(); }'
compile used.c <<<'int used(void) { return 1; }'
compile spare.c <<<'int spare(void) { return 2; }'
$LD -e entry -o prog entry.o --start-lib used.o spare.o
expect_match ' T used' $NM prog
expect_no_match spare $NM prog
