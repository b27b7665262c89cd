# Where "start" is the entry point for want of another, neither the collector nor the compiler drops it.
code='void start(void) { for (;;); }'
compile boot.c -fno-pic -ffunction-sections <<<"void other(void) {} $code"
echo 'SECTIONS { .text 0x1000 : { *(.text*) } }' >script.ld
starts_at_start() {
    local bit=0
    ! on armhf || bit=1 # The code is Thumb.
    expect_match "Entry point address: +$(printf 0x%x $(($(symbol_address prog start) | bit)))\$" $READELF -h prog
}
$LD -T script.ld --gc-sections boot.o -o prog
starts_at_start

unlike_gnu_ld "it loses the entry point under LTO, and only its default script names _start"
compile ir.c -fno-pic -flto <<<"$code"
$CC -flto -nostdlib -static -T script.ld ir.o -o prog
expect_match ' T start$' $NM prog
starts_at_start

bare_start
$LD -T script.ld --gc-sections boot.o start.o -o prog
expect_no_match ' start$' $NM prog
