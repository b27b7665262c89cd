# Each option for ARM is honoured or refused.
only_on armhf
compile start.s <<'EOF'
    .arch armv4; .globl _start, value; _start: .reloc ., R_ARM_V4BX; .inst 0x112fff13
    .data; .word value(target1), value(target2); value: .word 0
EOF
link() {
    $LD -Tdata=0x40000 start.o "$@" -o prog
}
link --target1-rel --target2=abs
expect_output 080000000800040000000000 section_bytes prog .data
link --target1-abs --target2=rel
expect_output 080004000400000000000000 section_bytes prog .data
link
expect_match 08000400 section_bytes prog .got
expect_output 13ff2f11 section_bytes prog .text
link --fix-v4bx --thumb-entry=_start --vfp11-denorm-fix=none --fix-stm32l4xx-629360=none
expect_output 03f0a011 section_bytes prog .text
expect_match "Entry point address: +$(printf %#x $(($(symbol_address prog _start) + 1)))" $READELF -h prog

gild_only
for option in --be8 --fix-v4bx-interworking --vfp11-denorm-fix=scalar --fix-stm32l4xx-629360; do
    expect_error "error: $option is not supported" -- $LD start.o $option
done

# Without -m, the link is for bare metal unless it has a loader.
"$LINKER_DIR/ld" -Tdata=0x40000 start.o -o prog
expect_output 080004000400000000000000 section_bytes prog .data
"$LINKER_DIR/ld" -shared start.o -o library.so
expect_match GLOB_DAT $READELF -r library.so

compile caller.c -fPIC <<<'#include <stdio.h>
int main(void) { return puts("far") < 0; }'
expect_error 'PLT is too far' -- $CC -no-pie caller.o -Wl,--section-start=.got.plt=0x20000000
$CC -no-pie caller.o -Wl,--section-start=.got.plt=0x20000000,--long-plt -o prog
expect_output far run ./prog
