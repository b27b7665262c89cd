# A -T script with only MEMORY puts each section in the region whose attributes suit it.
# shellcheck source=/dev/null
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .text:ax:4:00000000 .data:aw:4:01020304
link_with prog a.o <<<'MEMORY { rom (rx) : ORIGIN = 0x1000, LENGTH = 4K  ram (w) : ORIGIN = 0x4000, LENGTH = 1K }'
expect_addresses prog a_0=0x1000 a_1=0x4000
