# The address of a library's own IFUNC can be called from another module, whatever is in %ebx.
only_on i386
unlike_gnu_ld 'its PLT entry counts on %ebx'
cat >lib.c <<'EOF'
static int chosen(void) { return 9; }
static void *resolve(void) { return chosen; }
static int function(void) __attribute__((ifunc("resolve")));
void *address(void) { return function; }
EOF
compile main.c <<<'void *address(void); int main(void) { return ((int (*)(void))address())(); }'
for flags in '' -Wl,-z,ibtplt; do
    $CC -shared -fPIC $flags lib.c -o lib.so
    $CC main.o ./lib.so -o prog
    expect_status 9 run ./prog
done
