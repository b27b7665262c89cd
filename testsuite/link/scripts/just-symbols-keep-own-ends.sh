# A program has its own __bss_start, _edata and _end, although its --just-symbols file has them too.
source "${TEST_SCRIPT%/*}/common.bash"
pieces firmware .data:aw:8:0102030405060708
pieces parts .data:aw:8:0102030405060708
$LD -e 0 firmware.o -Tdata=0x1000 -o firmware
$LD -e 0 parts.o --just-symbols=firmware -Tdata=0x900000 -o prog
expect_addresses prog firmware_0=0x1000 __bss_start=0x900008 _edata=0x900008 _end=0x900008
