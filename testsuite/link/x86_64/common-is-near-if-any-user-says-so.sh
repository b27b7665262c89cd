# A common symbol that is large to one object and ordinary to another goes where short offsets reach it.
only_on x86_64
compile large.s <<<'.largecomm before, 0xc0000000, 8; .largecomm shared, 0x20000, 8'
compile main.c -fcommon <<<'int shared[4]; int main(void) { return shared[1] += 7; }'
for order in "large.o main.o" "main.o large.o"; do
    $CC $order -o prog
    expect_status 7 run ./prog
    $LD -r $order -o joined.o
    $CC joined.o -o prog
    expect_status 7 run ./prog
done
