# A call from fixed code goes through the PLT, but the entry does not become the function's address.
only_on i386
shared_library lib.so <<<'int called(void) { return 7; }'
compile main.c -fno-pie <<<'int called(void); int main(void) { return called(); }'
$CC -no-pie main.o ./lib.so -o prog
expect_status 7 run ./prog
expect_match ': 00000000 .* UND called$' $READELF --dyn-syms prog
