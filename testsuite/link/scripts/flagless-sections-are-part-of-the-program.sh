# ".section .boot" has no flags, but a script may load it. What it uses must then exist, and survive
# collection; and its labels move with the program.
source "${TEST_SCRIPT%/*}/common.bash"
compile boot.s <<<'.section .boot; .globl boot; boot: .long helper'
compile helper.s <<<'.section .text.helper,"ax"; .globl helper; helper: nop'
compile pointer.s <<<'.data; .balign 8; .dc.a boot'
link_with prog --gc-sections boot.o helper.o <<'EOF'
SECTIONS { . = 0x1000; .text : { KEEP(*(.boot)) *(.text*) } .data : { *(.data) } }
EOF
expect_addresses prog helper=0x1004
expect_error 'undefined.*helper' -- $LD -e 0 -T script.ld boot.o pointer.o -o refused
$LD -e 0 -T script.ld -pie --no-dynamic-linker boot.o helper.o pointer.o -o prog
expect_match '_RELATIVE' $READELF -r prog
