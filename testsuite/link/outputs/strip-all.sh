# -s drops the symbol table and the debug sections; dynamic symbols stay.
shared_library lib.so -g -Wl,-s <<<'int value(void) { return 18; }'
compile main.c -g <<<'int value(void); int main(void) { return value(); }'
$CC main.o ./lib.so -Wl,--strip-all -o prog
expect_status 18 run ./prog
expect_no_match '\.symtab|\.debug_' $READELF -S prog lib.so
