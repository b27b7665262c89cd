# Code that is marked as execute-only keeps the mark through -r, and neither it nor its thunks need reading.
only_on armhf
gild_only
compile start.s <<'END'
    .syntax unified; .globl _start; .type _start, %function; .type leave, %function
_start: ldr r0, =7
    b secret
    .section .secret, "0x20000006", %progbits
secret: b leave
    .section .last, "ax"; .thumb
leave: movs r7, #1; svc 0
END
$LD -r start.o -o partial.o
for flags in "" --pic-veneer; do
    $LD partial.o --xosegment $flags -o prog
    expect_status 7 run ./prog
    expect_match 'LOAD.*   E ' $READELF -lW prog
    expect_match 'leave.arm_thunk' $OBJDUMP -d -j .secret prog
    expect_no_match 'ldr|\.word' $OBJDUMP -d -j .secret prog
done
echo 'SECTIONS { .hidden : { INPUT_SECTION_FLAGS(SHF_ARM_PURECODE) *(*) } .text : { *(.text .last) } }' >script
$LD -T script start.o -o prog
expect_match '<secret>:' $OBJDUMP -d -j .hidden prog
expect_no_match '<_start>:' $OBJDUMP -d -j .hidden prog
