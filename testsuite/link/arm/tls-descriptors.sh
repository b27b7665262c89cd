# TLS descriptors work from ARM and Thumb code: in a library, and relaxed in a program. So does the form that
# has the trampoline inline.
only_on armhf
for set in arm thumb; do
    compile $set.c -O2 -fPIC -m$set -mtls-dialect=gnu2 <<EOF
extern __thread int shared;
static __thread volatile int first = 1, second = 20;
int inline_$set(void);
int from_$set(void) { return shared + first + second + *(int *)(__builtin_thread_pointer() + inline_$set()); }
EOF
done
compile inline.s <<'EOF'
    .syntax unified; .globl inline_arm, inline_thumb; .type inline_arm, %function; .type inline_thumb, %function
    .arm
inline_arm: push {r4, lr}; ldr r0, 2f
1:  .tlsdescseq shared; add r0, pc, r0; .tlsdescseq shared; ldr r1, [r0, #4]; .tlsdescseq shared; blx r1; pop {r4, pc}
2:  .word shared(tlsdesc) + (. - 1b)
    .thumb
inline_thumb: push {r4, lr}; ldr r0, 2f
    .macro step; .reloc ., R_ARM_THM_TLS_DESCSEQ, shared; .endm
1:  step; add r0, pc; step; ldr r1, [r0, #4]; step; blx r1; pop {r4, pc}
    .p2align 2
2:  .word shared(tlsdesc) + (. + 1 - 1b)
EOF
compile shared.c -fPIC <<<'__thread int padding = 5, shared = 300;'
compile main.c -fPIC <<<'int from_arm(void), from_thumb(void); int main(void) { return from_arm() != 621 || from_thumb() != 621; }'
$CC -shared arm.o thumb.o inline.o shared.o -o liball.so
$CC -shared shared.o -o libshared.so
for inputs in ./liball.so "arm.o thumb.o inline.o ./libshared.so" "arm.o thumb.o inline.o shared.o"; do
    $CC main.o $inputs -o prog
    run ./prog
    expect_no_match TLS_DESC $READELF -r prog
done
