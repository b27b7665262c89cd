# With --allow-multiple-definition or -z muldefs, the first definition wins.
compile one.c <<<'int value = 1;'
compile two.c <<<'int value = 2;'
compile main.c <<<'extern int value; int main(void) { return value; }'
for option in --allow-multiple-definition -z,muldefs; do
    $CC main.o two.o one.o -Wl,$option -o prog
    expect_status 2 run ./prog
done
