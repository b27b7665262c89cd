# A library keeps its .gnu.warning sections, so that its users are warned.
shared_library lib.so <<<'void old(void) {} __asm__(".section .gnu.warning.old\n.string \"old is unsafe\"\n.previous");'
compile main.c <<<'void old(void); int main(void) { old(); }'
$CC main.o ./lib.so -o prog 2>messages
expect_match 'old is unsafe' cat messages
