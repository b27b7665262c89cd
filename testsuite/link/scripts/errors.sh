# A layout that cannot work is refused, with the place in the script and the figures.
source "${TEST_SCRIPT%/*}/common.bash"
gild_only
pieces small .rodata:a:1:01
pieces large .rodata:a:1:0102030405060708 .data:aw:1:0102
refused() {
    expect_error "${@:2}" -- link_with bad small.o large.o <<<"$1"
}
refused $'MEMORY { rom : o = 0, l = 6 }\nSECTIONS { .rodata : { *(.rodata .data) } >rom }' \
    'script.ld:2:12: region rom overflowed by 5 bytes' '^ +\^$' '8 bytes are large.o:\(.rodata\)'
refused 'MEMORY { rom : o = 0, l = 99 } SECTIONS { .rodata 200 : { *(.rodata .data) } >rom }' 'not within region rom'
refused 'MEMORY { rom : o = 0, l = 99 } SECTIONS { .rodata : { *(.rodata) } }' 'no memory region .* .rodata'
refused 'SECTIONS { .rodata : { *(.rodata) } >nowhere }' 'no region nowhere'
refused 'SECTIONS { .rodata 0x1000 : { *(.rodata) } .data 0x1004 : { *(.data) } }' 'overlap: .rodata \[0x1000, 0x1009\) and .data'
$LD -e 0 -T script.ld small.o large.o --no-check-sections -o prog
refused 'SECTIONS { .rodata 0 : AT(0x100) { *(.rodata) } .data 0x1000 : AT(0x104) { *(.data) } }' 'overlap where they are loaded'
refused 'SECTIONS { .rodata : { *(.rodata) . = 4; } }' 'script.ld:1:39: cannot move location counter backwards'
refused 'SECTIONS { .rodata : { *(.rodata) . += 1 << 30; } }' 'limit is 512 MiB'
refused 'SECTIONS { .rodata -4 : { *(.rodata) } }' 'does not fit in the address space'
refused 'SECTIONS { .rodata : { *(.rodata) } ASSERT(SIZEOF(.rodata) < 9, "too many constants") }' 'too many constants'
refused 'SECTIONS { .rodata : { *(.rodata) }' "script.ld:.*expected"
refused 'SECTIONS { } INSERT AFTER .absent;' 'no output section .absent'
refused 'OUTPUT_FORMAT(elf32-powerpc)' 'script.ld:1:.*elf32-powerpc'
refused 'OUTPUT_ARCH(powerpc)' 'script.ld:1:.*architecture powerpc'
refused 'INCLUDE script.ld' 'script.ld:1:'
expect_error srec -- $LD small.o --oformat srec -o bad
pieces threads .first:awT:1:01 .second:awT:1:02
expect_error 'comes between the thread-local' -- link_with bad threads.o small.o <<<'SECTIONS { .first : { *(.first) } .rodata : { *(.rodata) } .second : { *(.second) } }'
