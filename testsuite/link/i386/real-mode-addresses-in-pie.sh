# A boot loader is a PIE whose script puts 16-bit code at a fixed address. The linker fills those fields.
only_on i386
compile boot.s <<'EOF'
    .section .text16, "ax"
    .code16
    .globl _start
_start: mov $greeting, %si
    .section .data16, "aw"
greeting: .byte 1
    .word greeting
EOF
echo 'SECTIONS { . = 0x7c00; .text16 : { *(.text16) } . = 0x7d00; .data16 : { *(.data16) } . = 0x100000; }' >boot.ld
$LD -pie -T boot.ld boot.o -o boot
$OBJCOPY -O binary -j .data16 boot data
expect_equal "$(od -An -tx1 data)" ' 01 00 7d'
expect_no_match R_386_16 $READELF -r boot
