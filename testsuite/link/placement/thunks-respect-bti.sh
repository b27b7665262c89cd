# Where BTI is enforced, a thunk reaches a function that has no BTI instruction through a landing pad.
only_on aarch64
gild_only
flags=(-O2 -fPIE -mbranch-protection=bti)
compile start.c "${flags[@]}" <<'EOF'
int guarded(int), bare(int);
void _start(void) {
    register long status asm("x0") = bare(guarded(40));
    asm volatile("mov x8, #93; svc #0" : : "r"(status));
}
EOF
compile far.c "${flags[@]}" <<'EOF'
int guarded(int n) { return n + 1; }
asm(".globl bare; .type bare, %function; bare: add w0, w0, #1; ret");
EOF
code_filler filler 100 100
$OBJCOPY --dump-section .note.gnu.property=note start.o
$OBJCOPY --add-section .note.gnu.property=note --set-section-alignment .note.gnu.property=8 filler.o marked.o
$LD start.o marked.o far.o -o prog
expect_match 'feature: BTI' $READELF -n prog
expect_status 42 run ./prog
expect_match ' t bare\.landing_pad$' $NM prog
expect_no_match 'guarded\.landing_pad' $NM prog

$LD start.o filler.o far.o -o prog
expect_status 42 run ./prog
expect_no_match landing_pad $NM prog
