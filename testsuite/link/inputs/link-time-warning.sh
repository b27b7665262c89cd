# The text of a .gnu.warning.SYMBOL section is shown to those who use the symbol, and stays out of the output.
compile old.c <<<'int old(void) { return 0; } int fresh(void) { return 0; }
__asm__(".section .gnu.warning.old; .string \"old is obsolete\"; .previous");'
compile uses_old.c <<<'int old(void); int main(void) { return old(); }'
compile uses_fresh.c <<<'int fresh(void); int main(void) { return fresh(); }'
expect_no_match obsolete $CC uses_fresh.o old.o -o prog
expect_match 'old is obsolete' $CC uses_old.o old.o -o prog
expect_output 0 count_text prog 'is obsolete'
