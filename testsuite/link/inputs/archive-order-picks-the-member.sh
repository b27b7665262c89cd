# A name is served by the first archive after its reference, not by an earlier one.
compile early.c <<<'int value(void) { return 1; }'
compile late.c <<<'int value(void) { return 2; }'
compile relay.c <<<'int value(void); int relay(void) { return value(); }'
compile main.c <<<'int relay(void); int main(void) { return relay(); }'
for name in early late relay; do
    $AR rcs lib$name.a $name.o
done
$CC main.o -L. -learly -lrelay -llate -o prog
expect_status 2 run ./prog
