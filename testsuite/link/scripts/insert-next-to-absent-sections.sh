# INSERT may name a section of GNU ld's default script that no input has.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .rodata:a:1:01 .mine:a:1:02 .data:aw:1:03
link_with prog parts.o <<<'SECTIONS { .mine : { *(.mine) } } INSERT AFTER .rodata1;'
expect_addresses prog "parts_1=$(($(symbol_address prog parts_0) + 1))"
for name in .data1 .stab; do
    link_with prog parts.o <<<"SECTIONS { .mine : { *(.mine) } } INSERT AFTER $name;"
    expect_that "$(symbol_address prog parts_1) > $(symbol_address prog parts_2)"
done
