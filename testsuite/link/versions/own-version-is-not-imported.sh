# A reference to name@VERSION that the program itself meets leaves no import, though a library has it too.
echo 'V1 { value; };' >versions.map
shared_library lib.so -Wl,--version-script=versions.map <<<'int value(void) { return 1; }'
compile own.c <<<'int own(void) { return 2; } __asm__(".symver own, value@@V1");'
compile main.c <<<'int wanted(void); __asm__(".symver wanted, value@V1"); int main(void) { return wanted(); }'
$CC main.o own.o -Wl,--no-as-needed ./lib.so -o prog
expect_status 2 run ./prog
expect_no_match 'UND value' $READELF --dyn-syms prog
