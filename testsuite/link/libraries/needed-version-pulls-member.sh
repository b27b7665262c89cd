# A library's reference to name@VERSION pulls in a member that defines that version, but no other.
echo 'V1 { global: value; };' >value.map
shared_library libvalue.so -Wl,--version-script=value.map <<<'int value(void) { return 1; }'
shared_library libuser.so -L. -lvalue <<<'int value(void); int user(void) { return value(); }'
compile versioned.c <<<'__asm__(".symver own, value@@V1"); int own(void) { return 2; }'
compile plain.c <<<'int value(void) { return 3; }'
$AR rc versioned.a versioned.o
$AR rc plain.a plain.o
compile main.c <<<'int user(void); int main(void) { return user(); }'
$CC main.o ./libuser.so versioned.a -Wl,-rpath-link,. -o prog
LD_LIBRARY_PATH=. expect_status 2 run ./prog
$CC main.o ./libuser.so plain.a -Wl,-rpath-link,. -o prog
LD_LIBRARY_PATH=. expect_status 1 run ./prog
$CC main.o ./libuser.so plain.a versioned.a -Wl,-rpath-link,. -o prog
LD_LIBRARY_PATH=. expect_status 2 run ./prog
