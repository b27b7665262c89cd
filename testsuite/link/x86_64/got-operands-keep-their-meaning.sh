# Whatever is relaxed, arithmetic on a GOT slot, half of a slot and a distant absolute symbol stay right.
only_on x86_64
compile far.s <<<'.globl far; far = 0x123456789a'
compile code.s <<'EOF'
.globl difference, compare, upper_half, load_far
difference:
    mov %rdi, %r10
    sub value@GOTPCREL(%rip), %r10
    mov %r10, %rax
    ret
compare:
    xor %eax, %eax
    cmp value@GOTPCREL(%rip), %rdi
    sete %al
    ret
upper_half:
    mov value@GOTPCREL+4(%rip), %eax
    ret
load_far:
    mov far@GOTPCREL(%rip), %rax
    ret
EOF
compile main.c <<'EOF'
#include <assert.h>
char value[8];
long difference(char *), compare(char *), upper_half(void), load_far(void);
int main(void) {
    assert(difference(value + 5) == 5);
    assert(compare(value) && !compare(value + 1));
    assert(upper_half() == (long)value >> 32);
    assert(load_far() == 0x123456789a);
}
EOF
for mode in -pie -no-pie; do
    flags=
    # GNU ld gives up on the distant symbol rather than leave its load alone.
    [[ $PEER != ld.bfd ]] || flags=-Wl,--no-relax
    $CC $mode main.o code.o far.o $flags -o prog
    run ./prog
done
