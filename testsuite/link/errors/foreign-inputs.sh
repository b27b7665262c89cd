# An object of another processor, a directory and a file of no known kind are refused by name.
bare_start
other=sparc64-linux-gnu
if on sparc64 sparc32; then
    other=x86_64-linux-gnu
fi
$other-gcc -c -xc - -o foreign.o <<<'int value = 1;'
expect_error foreign.o -- $LD start.o foreign.o -o prog
mkdir folder
expect_error folder -- $LD start.o folder -o prog
printf '\211PNG\r\n\032\n\0\0\0\rIHDR' >picture.png
expect_error picture.png -- $LD start.o picture.png -o prog
echo 'int main(void) { return 0; }' >source.c
expect_error source.c -- $LD start.o source.c -o prog
