# A common symbol in IR keeps its alignment, though a plain object's is larger.
unlike_gnu_ld "it takes the plain object's alignment"
compile main.c -O2 -flto -fcommon <<<'char pad = 1, buffer[10] __attribute__((aligned(4096))); int main(void) { return buffer[0]; }'
compile plain.c -fcommon <<<'char buffer[100];'
for objects in 'main.o plain.o' 'plain.o main.o'; do
    $CC -O2 -flto $objects -o prog
    expect_that "$(symbol_address prog buffer) % 4096 == 0"
    expect_match ' 0*100 B buffer$' $NM -S --radix=d prog
done
