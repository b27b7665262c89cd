# A load, call or jump through the GOT becomes direct when the symbol is local, but not if it can be preempted.
only_on x86_64
compile code.s <<'EOF'
.globl fetch, callee
.type fetch, @function
.type callee, @function
fetch:
    mov value@GOTPCREL(%rip), %r9
    mov (%r9), %edi
    call *callee@GOTPCREL(%rip)
    mov %eax, %edi
    jmp *callee@GOTPCREL(%rip)
.size fetch, . - fetch
callee:
    lea 1(%rdi), %eax
    ret
EOF
compile main.c <<<'int fetch(void), value = 34; int main(void) { return fetch(); }'
for mode in -pie -no-pie; do
    $CC $mode main.o code.o -o prog
    expect_status 36 run ./prog
    expect_no_match 'mov .*\(%rip\)|\*' disassemble prog fetch
done
$CC -shared code.o -o lib.so
expect_match 'call +\*' disassemble lib.so fetch
$CC main.o ./lib.so -o prog
expect_status 36 run ./prog
