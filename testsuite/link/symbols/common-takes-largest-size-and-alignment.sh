# Common symbols of one name become one object, as large and as aligned as any of them.
compile small.c -fcommon <<<'char pool[8] __attribute__((aligned(256))); char other;'
compile large.c -fcommon <<<'char pool[900];'
compile main.c -fcommon <<<'char pool[16]; int main(void) { return pool[15]; }'
$CC main.o large.o small.o -o prog
run ./prog
expect_match ' 900 OBJECT .* pool$' $READELF -s prog
expect_that "$(symbol_address prog pool) % 256 == 0"
