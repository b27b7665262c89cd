# A label in .eh_frame stays with its record when those before it are dropped, whether a relocation names the
# label or the section, and also after -r.
unlike_gnu_ld "it moves only the labels that the symbol table lists"
pointer=.long
distance="\\function - ."
((WORD_SIZE == 4)) || pointer=.quad
! on sparc64 sparc32 || distance="%r_disp32(\\function)"
compile records.s <<EOF
.section .text.dead,"ax",@progbits
dead: nop
.section .text.live,"ax",@progbits
.globl live
live: nop

.macro fde function
.long 20, . - .Lcie, $distance, 1, 0, 0
.endm
.section .eh_frame,"a",@progbits
.Lcie: .long 20, 0
.byte 1, 'z', 'R', 0, 1, 0x78, 8, 1, 0x1b, 0, 0, 0, 0, 0, 0, 0
fde dead
.globl named
named:
.Lunnamed: fde live

.data
.globl unnamed
unnamed: $pointer .Lunnamed
EOF
if on x86_64; then
    echo '.text; .globl by_distance; by_distance: lea .Lunnamed(%rip), %rax; ret' >>records.s
    $CC -c -Wa,--noexecstack records.s
fi
compile main.c -fPIC <<'EOF'
extern const int named[], *unnamed, *by_distance(void) __attribute__((weak));
extern const char live[];
int main(void)
{
    if ((const char *)&named[2] + named[2] != live || unnamed != named)
        return 1;
    return by_distance && by_distance() != named ? 2 : 0;
}
EOF
$LD -r --gc-sections -u main main.o records.o -o joined.o
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode -Wl,--gc-sections main.o records.o -o prog
    run ./prog
    $CC $mode joined.o -o prog
    run ./prog
done
