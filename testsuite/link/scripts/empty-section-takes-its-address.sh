# -Tbss places the symbols of .bss, and with them the heap, even if the section is empty.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .data:aw:1:01
link_with prog parts.o -Tbss=0x900000 <<'END'
SECTIONS { .data 0x1000 : { *(.data) } .bss : { zeros = .; *(.bss) } heap = .; }
END
expect_addresses prog zeros=0x900000 heap=0x900000
