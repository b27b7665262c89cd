# A library shares a thread-local variable with the program, even if its dynamic list leaves that out.
echo '{ get; };' >list
shared_library lib.so -Wl,--dynamic-list=list <<<'__thread int value = 1; int get(void) { return value; }'
compile main.c -fPIC <<<'__thread int value = 2; int get(void); int main(void) { return get(); }'
$CC main.o ./lib.so -o prog
expect_status 2 run ./prog
