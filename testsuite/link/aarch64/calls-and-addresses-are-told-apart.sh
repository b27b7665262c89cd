# Traps go only to missing functions, also where calls go through the GOT. Safe folding keeps a function apart if
# it takes its own address with an ADR, which has no relocation.
only_on aarch64
gild_only
compile calls.c -O2 -fPIC -fno-plt <<'EOF'
void called(void), jumped_to(void);
int main(int count) { if (count > 1) called(); return 4; }
void tail(void) { jumped_to(); }
EOF
$CC calls.o -Wl,--unresolved-symbols=trap -o prog
expect_status 4 run ./prog
expect_status 134 run ./prog call
compile pointer.c -O2 -fPIC -fno-plt <<<'extern int (*variable)(void); int main(void) { return variable() + 1; }'
expect_error variable -- $CC pointer.o -Wl,--unresolved-symbols=trap -o refused

compile twins.s <<'EOF'
.macro function name, code:vararg
.section .text.\name,"ax"
.type \name, @function
\name: \code
ret
.endm
function own_a, adr x0, .
function own_b, adr x0, .
function plain_a, mov x0, 1
function plain_b, mov x0, 1
.text
.globl _start
_start: bl own_a; bl own_b; bl plain_a; b plain_b
EOF
$LD --icf=safe twins.o -o prog
expect_that "$(symbol_address prog own_a) != $(symbol_address prog own_b)"
expect_that "$(symbol_address prog plain_a) == $(symbol_address prog plain_b)"
