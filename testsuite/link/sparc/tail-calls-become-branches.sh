# With -relax a call whose return address is thrown away becomes a branch, if a branch reaches.
only_on sparc64 sparc32
compile calls.s <<'EOF'
        .macro function name, first, callee, delayed
        .globl \name
\name:  \first
        call \callee
         \delayed
        .size \name, . - \name
        .endm
        function restoring, "save %sp, -192, %sp", near, restore
        function leaf, "mov %o7, %g1", near, "mov %g1, %o7"
        function to_middle, "mov %o7, %g1", middle, "mov %g1, %o7"
        function to_far, "mov %o7, %g1", far, "mov %g1, %o7"
        function ordinary, nop, near, "mov %g1, %o0"
        function reading, nop, near, "add %o7, 8, %o7"
EOF
compile callees.s <<'EOF'
        .macro callee name, gap
        .globl \name
        .skip \gap
\name:  retl
         inc %o0
        .endm
        callee near, 4
        callee middle, 0x100000
        callee far, 0x700000
EOF
compile main.c <<'EOF'
int restoring(int), leaf(int), to_middle(int), to_far(int);
int main(void) { return restoring(leaf(to_middle(to_far(10)))); }
EOF
$CC main.o calls.o callees.o -Wl,-relax -o prog
expect_status 14 run ./prog
for function in restoring leaf to_middle; do
    expect_no_match call disassemble prog $function
done
for function in to_far ordinary reading; do
    expect_match call disassemble prog $function
done
$CC main.o calls.o callees.o -Wl,--no-relax -o prog
expect_match call disassemble prog restoring
