# A program's own end, etext or edata is not replaced by the linker's.
compile names.c <<<'int end = 20, etext = 5, edata = 1;'
compile main.c <<<'extern int end, etext, edata; int main(void) { return end + etext + edata; }'
$CC main.o names.o -o prog
expect_status 26 run ./prog
