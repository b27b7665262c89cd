# Two strong definitions are an error that names both files.
compile one.c <<<'int twin_data = 1; void twin_function(void) {}'
compile two.c <<<'int twin_data = 2; void twin_function(void) {}'
empty_main
expect_error twin_data twin_function duplicate one.o two.o -- $CC main.o one.o two.o -o prog
