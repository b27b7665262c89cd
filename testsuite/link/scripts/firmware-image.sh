# Data runs in RAM and is loaded after the code in ROM; the raw image holds just that, and the usage table counts
# both.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .vectors:a:4:01020304 .rodata:a:4:0506 .data:aw:4:0708 .bss:awb:8:0000000000000000
link_with prog a.o --print-memory-usage >usage <<'EOF'
MEMORY { ROM (rx) : ORIGIN = 0x8000000, LENGTH = 1K  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 64 }
REGION_ALIAS("CODE", ROM)
SECTIONS {
  .text : { KEEP(*(.vectors)) *(.rodata) . = ALIGN(4); } >CODE =0xff
  .data : { data_start = .; *(.data) } >RAM AT>ROM
  data_source = LOADADDR(.data);
  .bss (NOLOAD) : { *(.bss) } >RAM
  .stack (NOLOAD) : { . += 16; stack_top = .; } >RAM
  ram_end = ORIGIN(RAM) + LENGTH(RAM);
}
EOF
expect_addresses prog data_start=0x20000000 data_source=0x8000008 a_3=0x20000008 stack_top=0x20000020 ram_end=0x20000040
expect_match 'ROM: +10 B +1 KB +0.98%' cat usage
expect_match 'RAM: +32 B +64 B +50.00%' cat usage
$OBJCOPY -O binary prog copied
expect_equal 010203040506ffff0708 "$(file_bytes copied)"
if [[ -z $PEER ]]; then
    $LD -T script.ld a.o --oformat binary -o image
    cmp copied image
    echo 'OUTPUT_FORMAT(binary) INCLUDE script.ld' >binary.ld
    $LD -T binary.ld a.o -o image
    cmp copied image
fi
