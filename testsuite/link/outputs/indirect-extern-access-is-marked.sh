# -z indirect-extern-access marks the output, and makes no copy relocation.
only_on x86_64 i386
shared_library liblevel.so <<<'int level = 8;'
compile main.c -fPIC <<<'extern int level; int main(void) { return level; }'
$CC main.o ./liblevel.so -Wl,-z,indirect-extern-access -o prog
expect_status 8 run ./prog
expect_match 'indirect external access' $READELF -n prog
compile marked.c -fPIC -mno-direct-extern-access <<<'int main(void) { return 0; }'
$CC marked.o -Wl,-z,noindirect-extern-access -o prog
expect_no_match 'indirect external access' $READELF -n prog
