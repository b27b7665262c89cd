# --zero-to-bss stores no bytes for a writable section of zeros, unless a relocation or other data is in it.
gild_only
compile main.c <<'END'
__attribute__((section("blanks"))) char blank[100000];
__attribute__((section("pointers"))) char *pointer = blank;
__attribute__((section("mixed"))) char late[100] = { [99] = 3 };
__attribute__((section(".data.zeros"))) int among_data;
int main(void) { blank[5] = 4; return pointer[5] + pointer[99999] + late[99] + among_data; }
END
$CC main.o -Wl,--zero-to-bss -o prog
expect_status 7 run ./prog
expect_match ' blanks +NOBITS' $READELF -SW prog
$CC main.o -o stored
expect_match ' blanks +PROGBITS' $READELF -SW stored
