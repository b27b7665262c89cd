# --ignore-unresolved-symbol excuses one name, in objects and in libraries, and no other.
compile plug.c -fPIC <<<'int from_host(void); int plug(void) { return from_host(); }'
compile more.c -fPIC <<<'int misspelt(void); int more(void) { return misspelt(); }'
excuse=-Wl,--ignore-unresolved-symbol=from_host
$CC -shared -Wl,-z,defs $excuse plug.o -o libplug.so
expect_error misspelt -- $CC -shared -Wl,-z,defs $excuse plug.o more.o -o libbad.so
compile host.c <<<'int plug(void); int from_host(void) { return 7; } int main(void) { return plug(); }'
$CC host.o ./libplug.so -o prog
expect_status 7 run ./prog
empty_main
$CC_AS_LD main.o -Wl,--no-as-needed ./libplug.so $excuse -o prog
