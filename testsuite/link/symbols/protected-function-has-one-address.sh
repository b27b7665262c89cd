# A protected function has one address in the library's code, in its data and in the program. Where the library
# keeps to its own address, a program that would give the function another is refused.
compile user.c -fPIC <<<'int service(void); void *address_in_code(void) { return service; }'
shared_library lib.so user.o <<'EOF'
__attribute__((visibility("protected"))) int service(void) { return 7; }
int (*own_address)(void) = service;
EOF
declarations='int service(void); extern int (*own_address)(void); void *address_in_code(void);'
compare="$declarations int main(void) { return own_address != service || address_in_code() != service; }"
compile through-got.c -fPIC <<<"$compare"
compile in-data.c -fno-pic <<<"$declarations int (*p)(void) = service; int main(void) { return own_address != p; }"
compile call.c -fno-pic <<<"$declarations int main(void) { return service() - 7; }"
for name in through-got in-data call; do
    $CC -no-pie $name.o ./lib.so -o prog
    run ./prog
done

gild_only
compile direct.c -fno-pic <<<"$compare"
$CC -no-pie direct.o ./lib.so -o prog
run ./prog

on x86_64 i386 || return 0
mkdir unmarked
$GNU_CC -shared -fPIC lib.c user.o -o unmarked/lib.so
expect_error 'protected' service lib.so -- "$TRIPLET-gcc" -B"$LINKER_DIR/" -no-pie direct.o unmarked/lib.so -o refused
$CC -shared -fPIC -mno-direct-extern-access lib.c user.o -o indirect.so
expect_error 'protected' service indirect.so -- $CC -no-pie direct.o ./indirect.so -o refused
