# SFrame tables of versions 2 and 3 become one of the newest version among them, without dead functions' rows.
only_on x86_64
unlike_gnu_ld "it takes only the version of its own assembler"

# Each function has one byte and one row, which puts the frame so many bytes above the stack pointer.
compile old.s <<'EOF'
    .section .text.old, "ax"
    .globl old
old: ret
    .section .text.dead, "ax"
dead: ret
    .section .sframe, "a"
    .byte 0xe2, 0xde, 2, 4, 3, 0, -8, 0
    .long 2, 2, 6, 0, 40
    .long dead - ., 1, 0, 1, 0
    .long old - ., 1, 3, 1, 0
    .byte 0, 3, 0x11
    .byte 0, 3, 0x22
EOF
compile new.s <<'EOF'
    .section .text.new, "ax"
    .globl new
new: ret
    .section .sframe, "a"
    .byte 0xe2, 0xde, 3, 4, 3, 0, -8, 0
    .long 1, 1, 8, 0, 16
    .quad new - .
    .long 1, 0
    .byte 1, 0, 0x80, 1, 0
    .byte 0, 3, 0x33
EOF
link() { $LD --gc-sections -Ttext=0x401000 --section-start=.sframe=0x400800 "$@" -o prog; }
expect_table() { expect_output "$(printf %s "$@")" section_bytes prog .sframe; }

link -e old old.o
expect_table e2de02050300f800 01000000 01000000 03000000 00000000 14000000 \
    e4070000 01000000 00000000 01000000 00000000 000322

$LD -r new.o old.o -o both.o
expect_no_match R_X86_64_PC32 $READELF -rW both.o
for objects in 'new.o old.o' both.o; do
    link -e old -u new $objects
    expect_table e2de03050300f800 02000000 02000000 10000000 00000000 20000000 \
        e407000000000000 01000000 00000000 d507000000000000 01000000 08000000 \
        0100800100 000333 0100000000 000322
done
expect_match 'LOOS\+0xffffff4|GNU_SFRAME' $READELF -SW prog

# A section that merely starts with the table does not pass for one.
echo 'SECTIONS { .text : { *(.text.*) } .constants : { *(.sframe) LONG(1) } }' >script.ld
$LD -e old -T script.ld old.o -o prog
expect_match '\.constants +PROGBITS' $READELF -SW prog
