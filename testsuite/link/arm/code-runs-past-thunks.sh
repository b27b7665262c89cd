# Code that runs on into the next section, as the pieces of .init do, does not run into the thunks between them.
only_on armhf
unlike_gnu_ld "it puts its stubs in the way"
echo 'SECTIONS { .text 0x10000 : { *(.head) *(.tail) } .far 0x8000000 : { *(.far) } }' >apart.ld
for variant in "armv7-a arm" "armv7-a thumb" "armv4t thumb"; do
    read -r architecture instruction_set <<<"$variant"
    # So many thunks are more than a short Thumb jump can pass.
    for calls in 1 251; do
        compile code.s <<EOF
    .syntax unified; .arch $architecture; .$instruction_set
    .section .head, "ax"; .globl _start; .type _start, %function
_start: movs r0, #0
    .macro call_far
    bl far\@
    .pushsection .far, "ax"; .type far\@, %function; far\@: adds r0, #1; bx lr; .popsection
    .endm
    .rept $calls; call_far; .endr
    .section .tail, "ax"
    adds r0, #2; movs r7, #1; svc 0
EOF
        $LD -T apart.ld code.o -o prog
        expect_status $((calls + 2)) run ./prog
    done
done
