# Unwind records of empty functions may share an address with a real function, before or after it in
# .eh_frame. Exceptions still pass through the real one.
only_on x86_64
compile relay.s <<'EOF'
.macro empty; .cfi_startproc; .cfi_endproc; .endm
.text 0; empty
.text 1
.globl outer
outer: .cfi_startproc; push %rax; .cfi_def_cfa_offset 16; call inner; pop %rcx; ret; .cfi_endproc
.text 3
inner: .cfi_startproc; push %rax; .cfi_def_cfa_offset 16; call *%rdi; pop %rcx; ret; .cfi_endproc
.text 2; empty
EOF
compile main.cc <<'EOF'
extern "C" void outer(void (*)());
int main() { try { outer([] { throw 41; }); } catch (int value) { return value; } }
EOF
$CXX main.o relay.o -o prog
expect_status 41 run ./prog
