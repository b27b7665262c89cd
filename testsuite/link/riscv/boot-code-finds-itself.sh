# Code that is linked near address zero or the global pointer, but runs elsewhere, learns its place with LLA.
only_on riscv64
compile boot.s <<'END'
    .globl _start
_start: lla a0, _start; lla a1, text_end; lla a2, message
    .section .rodata.str1.1, "aMS", @progbits, 1
message: .string "booting"
END
for address in 0 0x80000000; do
    echo "SECTIONS { .text $address : { *(.text) text_end = .; } .rodata : { *(.rodata*) } __global_pointer$ = . + 64; }" >script
    $LD -T script boot.o -o prog
    expect_equal 3 "$($OBJDUMP -d -j .text prog | grep -c auipc)"
    expect_no_match '\<(li|gp|zero)\>' $OBJDUMP -d -j .text prog
done
