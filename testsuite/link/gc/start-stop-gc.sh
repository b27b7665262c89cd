# A use of __start_NAME keeps the sections of that name, unless -z start-stop-gc is given.
compile entry.s <<<'.section table,"a"; .globl entry; entry: .long 1'
compile main.c -fPIC <<<'extern char __start_table[] __attribute__((weak)); int main(void) { return __start_table != 0; }'
$CC main.o entry.o -Wl,--gc-sections,-z,nostart-stop-gc -o prog
expect_status 1 run ./prog
$CC main.o entry.o -Wl,--gc-sections,-z,start-stop-gc -o prog
expect_no_match ' entry' $NM prog
