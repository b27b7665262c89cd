# --print-gc-sections=FILE writes the list there, and never over an input.
gild_only
compile main.c -ffunction-sections <<<'int idle(void) { return 1; } int main(void) { return 0; }'
$CC main.o -Wl,--gc-sections,--print-gc-sections=dropped -o prog 2>messages
expect_match "'.text.idle' in file 'main.o'" cat dropped
test ! -s messages
expect_error 'would be lost' -- $CC main.o -Wl,--gc-sections,--print-gc-sections=main.o -o bad
