# Entries past the first 32,768 have another form in 64-bit code. All work, bound lazily or at once.
only_on sparc64 sparc32
on sparc32 || unlike_gnu_ld 'its far entry for an IFUNC takes an address for a distance'
count=33100
seq $count | sed 's/.*/.globl f&; .type f&, #function; f&: set &, %o1; retl; sub %o0, %o1, %o0/' | compile lib.s
$CC -shared lib.o -o lib.so
{
    echo '.globl call_all; call_all: save %sp, -192, %sp'
    # Every 97th is enough to run, with all of those around the change of form.
    seq 1 97 32700 | sed 's/.*/set &, %o0; call f&; nop; or %i0, %o0, %i0/'
    seq 32700 $count | sed 's/.*/set &, %o0; call f&; nop; or %i0, %o0, %i0/'
    echo 'ret; restore'
    seq $count | sed 's/.*/call f&; nop/'
} | compile calls.s -fPIC
compile main.c -fPIC <<'EOF'
int call_all(int);
static int chosen(void) { return 5; }
static void *resolve(void) { return chosen; }
static int last(void) __attribute__((ifunc("resolve")));
int main(void) { return call_all(0) || call_all(0) ? 1 : last(); }
EOF
for mode in -pie -no-pie '-pie -Wl,-z,now'; do
    $CC $mode main.o calls.o ./lib.so -o prog
    expect_status 5 run ./prog
done
