# Contents that run outside their segment of PHDRS get a warning.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .constants:a:1:0102 .values:aw:1:0304
link_values_in() {
    link_with prog parts.o 2>messages <<END
PHDRS { rom PT_LOAD; ram PT_LOAD; }
SECTIONS { .constants 0x10000 : { *(.constants) } :rom  .values 0x30000 : AT(0x10002) { *(.values) } :$1 }
END
}
link_values_in rom
expect_match 'section .?\.values' cat messages
link_values_in ram
expect_output "" cat messages
