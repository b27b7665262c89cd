# A common symbol that takes over a library's larger one gets the larger size.
shared_library lib.so -fcommon <<<'int block[1000]; void fill(void) { for (int i = 0; i < 1000; i++) block[i] = 9; }'
compile main.c -fcommon <<<'int block[1]; void fill(void); int main(void) { fill(); return block[0]; }'
$CC main.o ./lib.so -o prog
expect_status 9 run ./prog
expect_match 'fa0 B block' $NM -S prog
