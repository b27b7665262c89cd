# A common symbol yields to a real definition, but beats a weak one.
compile main.c -fcommon <<<'int real, feeble; int main(void) { return real + feeble; }'
compile values.c <<<'int real = 4; __attribute__((weak)) int feeble = 50;'
for order in "main.o values.o" "values.o main.o"; do
    $CC $order -o prog
    expect_status 4 run ./prog
done
