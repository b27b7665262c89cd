# A common symbol that takes over a library's larger one gets the larger size.
shared_library lib.so -fcommon <<<'int block[1000]; void fill(void) { for (int i = 0; i < 1000; i++) block[i] = 9; }'
compile main.c -fcommon <<<'int block[1]; void fill(void); int main(void) { fill(); return block[0]; }'
$CC main.o ./lib.so -o prog
expect_status 9 run ./prog
expect_match 'fa0 B block' $NM -S prog

unlike_gnu_ld 'it lets the library write past the end of a weak one'
shared_library lib.so <<<'__attribute__((weak)) int block[1000]; void fill(void) { block[0] = block[999] = 9; }'
$CC main.o ./lib.so -o prog
expect_status 9 run ./prog
expect_match 'fa0 B block' $NM -S prog
