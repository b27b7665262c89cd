# -r of IR and plain objects never gives a file whose plain code the next link would lose.
only_on x86_64
unlike_gnu_ld "GNU ld 2.40 loses it"
compile slim.c -O2 -flto <<<'int from_ir(void) { return 10; }'
compile fat.c -O2 -flto -ffat-lto-objects <<<'int from_ir(void) { return 10; }'
compile plain.c <<<'extern int runs; __attribute__((constructor)) static void start(void) { runs++; }'
compile main.c <<<'int runs, from_ir(void); int main(void) { return from_ir() + runs; }'
$CC -r slim.o plain.o -o compiled.o
$LD -r fat.o plain.o -o copied.o
for object in compiled.o copied.o; do
    $CC -flto main.o $object -o prog
    expect_status 11 run ./prog
done
expect_error '-r cannot join slim.o' plain.o -- $LD -r slim.o plain.o -o lost.o

$LD -r slim.o -o kept.o
$CC -flto main.o kept.o -o prog
expect_status 10 run ./prog
