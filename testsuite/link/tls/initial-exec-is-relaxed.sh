# Initial-exec access to a program's own variable needs no dynamic relocation, whatever the register.
only_on x86_64
{
    echo '.globl check; check: push %r12; mov %fs:0, %rsi'
    for register in rax rcx r8 r12; do
        echo "mov value@gottpoff(%rip), %$register; cmpl \$39, %fs:(%$register); jne 1f"
        echo "mov %rsi, %$register; add value@gottpoff(%rip), %$register; cmpl \$39, (%$register); jne 1f"
    done
    echo 'pop %r12; xor %eax, %eax; ret; 1: ud2'
} | compile check.s
compile main.c <<<'__thread int before = 1, value = 39; int check(void); int main(void) { return check(); }'
$CC main.o check.o -o prog
run ./prog
expect_no_match TPOFF $READELF -r prog
