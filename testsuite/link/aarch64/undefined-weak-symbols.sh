# A branch to an undefined weak function does nothing, code that takes the address gets null, and a distance in
# data is its addend, as the psABI says.
only_on aarch64
compile uses.s <<'EOF'
.weak absent, late
.hidden absent
.globl branches, small_address, tiny_address, distance, call_late
branches: mov x1, x30; mov w0, 0; bl absent; b absent; add w0, w0, 7; ret x1
small_address: adrp x0, absent + 0x1008; add x0, x0, :lo12:absent + 0x1008; ret
tiny_address: adr x0, absent; ret
call_late: b late
.section .rodata
distance: .long absent + 5 - .
.hidden distance
EOF
compile main.c -fPIC <<'EOF'
#include <stdio.h>
long branches(void), small_address(void), tiny_address(void);
extern const int distance __attribute__((visibility("hidden")));
int main(void) { printf("%ld %d %#lx %ld\n", branches(), distance, small_address(), tiny_address()); }
EOF
unlike_gnu_ld 'its code gets an address near itself'
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o uses.o -o prog
    expect_output '7 5 0x1008 0' run ./prog
done

# In a library, a function that the loader may yet find is called through the PLT.
$CC -shared uses.o -o libuses.so
compile user.c <<<'int call_late(void); int late(void) { return 9; } int main(void) { return call_late(); }'
$CC user.o ./libuses.so -o prog
expect_status 9 run ./prog

# Conditional branches, and every model of an absent thread-local variable, link too.
compile more.s <<'EOF'
.weak absent, absent_tls
.type absent_tls, @tls_object
.globl main
main: mov w0, 0; cbz w0, absent; tbz w0, 0, absent
add x1, x1, :tprel_hi12:absent_tls, lsl 12; add x1, x1, :tprel_lo12_nc:absent_tls
adrp x1, :gottprel:absent_tls; ldr x1, [x1, :gottprel_lo12:absent_tls]
mov w0, 3; ret
EOF
$CC -static more.o -o prog
expect_status 3 run ./prog
