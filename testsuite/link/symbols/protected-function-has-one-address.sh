# A library uses its protected function's own address, so code that would give it another is refused.
compile user.c -fPIC <<<'int service(void); void *address_in_code(void) { return service; }'
shared_library lib.so user.o <<'EOF'
__attribute__((visibility("protected"))) int service(void) { return 7; }
int (*own_address)(void) = service;
EOF
expect_no_match ' service' $READELF -r lib.so
declarations='int service(void); extern int (*own_address)(void);'
compare="$declarations int main(void) { return own_address != service; }"
compile through-got.c -fPIC <<<"$compare"
compile in-data.c -fno-pic <<<"$declarations int (*p)(void) = service; int main(void) { return own_address != p; }"
compile call.c -fno-pic <<<"$declarations int main(void) { return service() - 7; }"
for name in through-got in-data call; do
    $CC -no-pie $name.o ./lib.so -o prog
    run ./prog
done

on x86_64 i386 || unlike_gnu_ld 'on SPARC it gives the function two addresses'
compile direct.c -fno-pic <<<"$compare"
expect_error 'protected' service lib.so -- $CC -no-pie direct.o ./lib.so -o refused
