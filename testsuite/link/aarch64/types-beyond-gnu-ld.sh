# The relocation types and values that GNU ld 2.40 cannot judge have the psABI's formulas.
only_on aarch64
unlike_gnu_ld 'it lacks them'
cat >fields.s <<'EOF'
.macro field type, symbol, instruction:vararg
.reloc ., R_AARCH64_\type, \symbol
\instruction
.endm
.data
.balign 8
.globl words, negative, negative_offset, wide_load, minus_two, function, variable
words:
field ABS32, minus_two, .long 0
field PLT32, function, .long 0
field GOTREL32, variable, .long 0
field ABS16, minus_two, .short 0, 0
field GOTREL64, variable, .quad 0
.text
negative: field MOVW_SABS_G1, minus_two, movz x0, 0, lsl 16
field MOVW_UABS_G0_NC, minus_two, movk x0, 0
ret
negative_offset: field TLSLE_MOVW_TPREL_G1, wide - 0x20000, movz x0, 0, lsl 16
field TLSLE_MOVW_TPREL_G0_NC, wide - 0x20000, movk x0, 0
ret
wide_load: mrs x0, tpidr_el0
field TLSLE_LDST128_TPREL_LO12, wide, ldr q0, [x0]
fmov x0, d0
ret
.section .tdata,"awT"
.balign 16
.globl wide
wide: .quad 77, 0
EOF
clang $CLANG_TARGET -c -Wa,--noexecstack fields.s
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern struct { int absolute, call, from_got, half; long wide_from_got; } words;
extern char _GLOBAL_OFFSET_TABLE_[] __attribute__((visibility("hidden")));
char variable;
int function(void);
long negative(void), negative_offset(void), wide_load(void);
int main(void) {
    int (*callee)(void) = (void *)((char *)&words.call + words.call);
    printf("%d %x %d %d %d %ld %ld %ld\n", words.absolute, words.half, callee(),
           _GLOBAL_OFFSET_TABLE_ + words.from_got == &variable, words.wide_from_got == words.from_got,
           negative(), negative_offset() + 0x20000, wide_load());
}
EOF
shared_library lib.so <<<'int function(void) { return 5; }'
compile values.s <<<'.globl minus_two; minus_two = -2'
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode fields.o main.o values.o ./lib.so -o prog
    expect_output '-2 fffe 5 1 1 -2 16 77' run ./prog
done
