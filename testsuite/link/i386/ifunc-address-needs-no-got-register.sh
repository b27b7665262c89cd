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
for flags in '' -Wl,-z,ibtplt -Wl,-z,ibt; do
    $CC -shared -fPIC $flags lib.c -o lib.so
    $CC main.o ./lib.so -o prog
    expect_status 9 run ./prog
done

# Nor does the way there spoil an argument in %ecx.
cat >registers.c <<'EOF'
#define IN_REGISTERS __attribute__((regparm(3)))
static IN_REGISTERS int chosen(int a, int b, int c, int d) { return ((a * 2 + b) * 2 + c) * 2 + d; }
static void *resolve(void) { return chosen; }
static IN_REGISTERS int function(int, int, int, int) __attribute__((ifunc("resolve")));
int main(void) {
    __typeof__(function) *volatile pointer = function;
    return pointer(1, 2, 3, 4) + function(4, 3, 2, 1);
}
EOF
for flags in -pie '-pie -Wl,-z,ibtplt' -static-pie; do
    $CC -fPIE $flags registers.c -o prog
    expect_status 75 run ./prog
done

# Under a shadow stack no entry could keep every register.
expect_error "IFUNC 'function'" 'shadow stack' -- $CC -fPIE -pie registers.c -Wl,-z,shstk -o marked
$CC -fno-PIE -no-pie registers.c -Wl,-z,shstk -o prog
expect_status 75 run ./prog
