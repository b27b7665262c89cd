# Under LTO, --exclude-libs still hides a member's symbols, and a common symbol still pulls in its definition.
only_on x86_64
compile member.c -fPIC -flto <<<'int block = 7; int helper(void) { return 1; }'
gcc-ar rc lib.a member.o
compile api.c -fPIC <<<'int helper(void); int api(void) { return helper(); }'
$CC -shared api.o lib.a -Wl,--exclude-libs,ALL -o lib.so
expect_output api exported_symbols lib.so
compile main.c -flto -fcommon <<<'int block; int main(void) { return block; }'
$CC_AS_LD -flto main.o lib.a -o prog
expect_status 7 run ./prog
