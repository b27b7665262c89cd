# Calls, tail calls and pointers go between ARM and Thumb, also through the PLT, on each generation of the
# architecture.
only_on armhf
functions() {
    compile "$1.s" <<EOF
    .syntax unified; .arch $architecture; .$1
    .macro function name; .globl \name; .type \name, %function; \name:; .endm
    function $1_value; adds r0, r0, #$3; bx lr
    function $1_calls; push {r4, lr}; bl $2_value; bl $1_value; bl imported; pop {r4}; pop {r1}; bx r1
    .data; .globl $1_pointer; $1_pointer: .word $2_value
EOF
}
compile library.s <<<'.eabi_attribute Tag_ABI_VFP_args, 1; .thumb; .globl imported; .type imported, %function; imported: add r0, #100; bx lr'
$LD -shared -soname libimported.so library.o -o libimported.so
for architecture in armv4t armv5te armv7-a; do
    functions arm thumb 1
    functions thumb arm 10
    compile start.s <<EOF
    .arch $architecture; .globl _start; .type _start, %function
_start: mov r0, #0; bl arm_calls; bl thumb_calls; bl 1f; bl 2f; mov r7, #1; svc 0
1:  b thumb_value
2:  ldr r1, 3f; 4: ldr r1, [pc, r1]; bx r1
3:  .word thumb_pointer - (4b + 8)
EOF
    for flags in "" -pie --no-fix-arm1176 --long-plt; do
        $LD $flags -rpath "$PWD" start.o arm.o thumb.o libimported.so -o prog
        expect_status 233 run ./prog
        if [[ $architecture == armv7-a || $architecture$flags == armv5te--no-fix-arm1176 ]]; then
            expect_match 'blx.*<thumb_value>' $OBJDUMP -d prog
        else
            expect_no_match blx $OBJDUMP -d prog
        fi
    done
done

compile tails.s <<'EOF'
    .syntax unified; .thumb; .globl _start; .type _start, %function
_start: movs r0, #0; bl 1f; bl 2f; bl 3f; bl label; blx arm_label; bl weak; movs r7, #1; svc 0
1:  b.w arm_value
2:  b.w imported
3:  cmp r0, r0; beq.w arm_value
    .weak weak; .hidden weak
    .data; .globl odd; odd: .word _start + 1
EOF
compile labels.s <<<'.globl label, arm_label; .thumb; label: add r0, #20; bx lr; .arm; arm_label: add r0, #30; bx lr'
$LD -rpath "$PWD" tails.o labels.o arm.o thumb.o libimported.so -o prog
expect_status 152 run ./prog
# A vector table that adds the Thumb bit itself does not get it twice.
expect_match "^$(printf %08x $(($(symbol_address prog _start) | 1)) | fold -w2 | tac | tr -d '\n')" \
    section_bytes prog .data
