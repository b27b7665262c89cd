# A program claims to reach its libraries only indirectly if it has no copy relocation and no canonical PLT entry.
only_on x86_64 i386
shared_library lib.so <<<'int value; int function(void) { return 0; }'
compile marked.c -mno-direct-extern-access <<<'int other(void) { return 0; }'
compile copy.c -fno-pic <<<'extern int value; int main(void) { return value; }'
compile address.c -fno-pic <<<'int function(void); int main(void) { int (*volatile p)(void) = function; return p(); }'
compile call.c -fno-pic <<<'int function(void); int main(void) { return function(); }'
for name in copy address call; do
    $CC -no-pie $name.o marked.o ./lib.so -o $name
    run ./$name
done
expect_no_match 'indirect external access' $READELF -n copy
expect_no_match 'indirect external access' $READELF -n address
expect_match 'indirect external access' $READELF -n call
