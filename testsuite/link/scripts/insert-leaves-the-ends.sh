# A section that is inserted after the zeros does not carry etext, _edata and __bss_start along.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .text:ax:4:00000000 .data:aw:4:01020304 .bss:awb:4:00000000 .late:ax:4:00000000
link_with prog parts.o -u etext <<<'SECTIONS { .late 0x9000000 : { *(.late) } } INSERT AFTER .bss;'
data_end=$(($(symbol_address prog parts_1) + 4))
expect_addresses prog "_edata=$data_end" "__bss_start=$data_end" "etext=$(($(symbol_address prog parts_0) + 4))"

link_with prog parts.o <<<'SECTIONS { .late 0x9000000 : { *(.late) } } INSERT BEFORE .comment;'
expect_that "$(symbol_address prog _end) < 0x9000000"
