# NAME@@VERSION in an archive member satisfies a plain reference.
compile member.c -fPIC <<<'__attribute__((symver("value@@V1"))) int versioned(void) { return 27; }'
$AR rcs lib.a member.o
echo 'V1 { };' >map
shared_library lib.so lib.a -Wl,--version-script=map,-z,defs <<<'int value(); int relay() { return value(); }'
compile main.c <<<'int relay(void); int main(void) { return relay(); }'
$CC main.o ./lib.so -o prog
expect_status 27 run ./prog
