# --section-start moves an orphan alone: the rest of the program, and its end, stay where they were.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .text:ax:4:00000000 .far:ax:4:00000000 .rodata:a:4:01020304 .data:aw:4:05060708 .unloaded::1:09
$LD -e 0 parts.o --section-start=.far=0x70000000 --section-start=.unloaded=0x5000 -o prog
expect_addresses prog parts_1=0x70000000 parts_4=0x5000
for name in parts_2 parts_3 _edata _end; do
    expect_that "$(symbol_address prog $name) < 0x70000000"
done
