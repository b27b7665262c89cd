# Thread-local access to an ordinary variable is refused.
compile ordinary.c <<<'int confused = 1;'
compile main.c <<<'extern __thread int confused; int main(void) { return confused; }'
expect_error confused 'TLS|thread' -- $CC main.o ordinary.o -o prog
