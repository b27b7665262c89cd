# --just-symbols takes a program's addresses, and none of its contents.
compile rom.c -fno-pie <<<'char table[4] = "ROM"; void _start(void) {}'
$LD rom.o -o rom
compile user.c -fno-pie <<<'extern char table[]; char *pointer = table; void begin(void) {}'
$LD -e begin user.o --just-symbols=rom -o user
expect_equal "$(symbol_address user table)" "$(symbol_address rom table)"
expect_match ' A table' $NM user
expect_equal "$(count_text user ROM)" 0
