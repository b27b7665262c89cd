# A library's reference without a version is met by a retired version only if that is its definer's oldest.
unlike_gnu_ld "it refuses the oldest too"
shared_library libuser.so <<<'int value(void); int relay(void) { return value(); }'
compile main.c <<<'int relay(void); int main(void) { return relay(); }'
compile retired.c -fPIC <<<'int old(void) { return 4; } __asm__(".symver old, value@V1");'
echo 'V1 { };' >oldest.map
echo 'V0 { }; V1 { };' >later.map
$CC -shared retired.o -Wl,--version-script=oldest.map -o liboldest.so
$CC -shared retired.o -Wl,--version-script=later.map -o liblater.so
expect_error value libuser.so -- $CC main.o -Wl,--no-as-needed ./libuser.so ./liblater.so -o prog
$CC main.o -Wl,--no-as-needed ./libuser.so ./liboldest.so -o prog
expect_status 4 run ./prog
