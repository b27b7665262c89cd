# The inputs' .sframe tables become one, without dead functions, also after -r.
only_on x86_64 aarch64
compile a.c -ffunction-sections -Wa,--gsframe <<<'int gone(void) { return 1; } int first(void) { return 2; }'
compile b.c -Wa,--gsframe <<<'int second(void) { return 3; }'
compile main.c -Wa,--gsframe <<<'int first(void), second(void); int main(void) { return first() + second(); }'
$LD -r a.o b.o -o both.o
$CC main.o both.o -Wl,--gc-sections -Wl,--no-ld-generated-unwind-info -o prog
expect_status 5 run ./prog
for name in main first second; do
    expect_match "pc = $(printf 0x%x "$(symbol_address prog $name)")," $READELF --sframe prog
done
expect_match 'Num FDEs: 3' $READELF --sframe prog
