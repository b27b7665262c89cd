# A script's OUTPUT_FORMAT decides the target over -m, as when a 64-bit kernel links its 32-bit boot code.
only_on i386
bare_start
echo 'OUTPUT_FORMAT("elf32-i386") OUTPUT_ARCH(i386) SECTIONS { . = 0x100000; .text : { *(.text) } }' >boot.ld
$LD -m elf_x86_64 -T boot.ld start.o -o boot
expect_match 80386 $READELF -h boot
