# A member with a real definition of a common symbol is pulled, and its value wins.
compile main.c -fcommon <<<'int setting; int main(void) { return setting; }'
compile setting.c <<<'int setting = 12;'
$AR rcs lib.a setting.o
$CC_AS_LD main.o lib.a -o prog
expect_status 12 run ./prog
