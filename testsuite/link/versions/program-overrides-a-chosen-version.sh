# A program that defines an old version of a library's symbol exports it, and so overrides it.
echo 'V1 { value; relay; };' >versions.map
compile old.c -fPIC <<<'int original(void) { return 1; } __asm__(".symver original, value@V1");'
compile relay.c -fPIC <<<'int old(void); __asm__(".symver old, value@V1"); int relay(void) { return old(); }'
$CC -shared old.o relay.o -Wl,--version-script=versions.map -o lib.so
compile main.c <<'EOF'
int replacement(void) { return 2; }
__asm__(".symver replacement, value@V1");
int relay(void);
int main(void) { return relay(); }
EOF
$CC main.o ./lib.so -o prog
expect_status 2 run ./prog

# Likewise if --as-needed drops the library, and only another one brings it in.
compile outer.c -fPIC <<<'int relay(void); int outer(void) { return relay(); }'
$CC -shared outer.o ./lib.so -o outer.so
$OBJCOPY --redefine-sym relay=outer main.o
$CC main.o -Wl,--as-needed ./outer.so ./lib.so -o prog
expect_status 2 run ./prog
