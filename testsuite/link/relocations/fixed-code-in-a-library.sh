# Code compiled without -fPIC works in a library through text relocations, if its addresses are wide enough.
only_on i386 sparc64 sparc32
cat >lib.c <<'EOF'
extern int in_program, call_back(void);
extern __thread int tls_in_program;
static volatile int own[2] = { 0, 20 };
static __thread volatile int own_tls[2] = { 0, 8 };
int sum(void) { return in_program + own[1] + call_back() + tls_in_program + own_tls[1]; }
EOF
compile main.c -fPIC <<'EOF'
int in_program = 100, sum(void);
__thread int tls_in_program = 1;
int call_back(void) { return 40; }
int main(void) { return sum(); }
EOF
model=
if on sparc64; then
    $CC -c -O2 -fno-pie -mcmodel=medlow lib.c
    [[ -n $PEER ]] || expect_error R_SPARC_HI22 -fPIC -- $LD -shared -z notext lib.o -o refused.so
    model=-mcmodel=medany
fi
$CC -c -O2 -fno-pie $model lib.c
$CC -shared lib.o -Wl,-z,notext -o lib.so
$CC main.o ./lib.so -o prog
expect_status 169 run ./prog
expect_error 'read-only' -- $LD -shared -z text lib.o -o refused.so
