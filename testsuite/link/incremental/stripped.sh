# All memory up to `end` is there, as collectors assume, even when strip has worked out the segments anew.
gild_only
compile main.c -fPIC <<<'extern char __data_start[], end[];
    int main(void) { for (volatile char *byte = __data_start; byte < end; byte++) *byte; }'
$CC main.o -o prog -Wl,--incremental
$STRIP prog
run ./prog
