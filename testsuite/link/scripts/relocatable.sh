# With -r a script gathers sections, but groups stay whole, KEEP leaves no mark, and the result links.
source "${TEST_SCRIPT%/*}/common.bash"
compile a.cc -fPIC -ffunction-sections <<<'inline int shared() { return 4; } int first() { return shared(); }'
compile b.cc -fPIC -ffunction-sections <<<'inline int shared() { return 4; } int first(); int main() { return first() + shared(); }'
echo 'SECTIONS { .text 0 : { KEEP(*(.text .text.*)) text_end = .; } .absent 0 : { *(.absent) } }' >script.ld
$LD -r -T script.ld a.o -o part.o
expect_no_match ' .text._Z5firstv|absent| AXR ' $READELF -S part.o
expect_match '\.text\._Z6sharedv' $READELF -g part.o
expect_that "$(symbol_address part.o text_end) == $(section_size part.o .text)"
$CXX part.o b.o -o prog
expect_status 8 run ./prog
