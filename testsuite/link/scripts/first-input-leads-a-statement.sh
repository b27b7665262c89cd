# Within one statement, what the linker makes comes after the sections of the first input.
source "${TEST_SCRIPT%/*}/common.bash"
pieces first .code:ax:4:01020304 .values:aw:4:05060708
pieces second .code:ax:4:090a0b0c
link_with prog first.o second.o --build-id=0x11223344 <<<'SECTIONS { .all 0x1000 : { *(.code .values .note.gnu.build-id) } }'
expect_addresses prog first_0=0x1000 first_1=0x1004 second_0=0x101c
