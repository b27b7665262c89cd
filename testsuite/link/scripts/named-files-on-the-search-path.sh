# A file that a script names matches that name wherever it is found, and is linked once.
# shellcheck source=/dev/null
source "${TEST_SCRIPT%/*}/common.bash"
pieces start .boot:a:1:b0
pieces a .code:a:1:11
mkdir lib
mv start.o lib/
for command in '' 'STARTUP(start.o)' 'INPUT(start.o)'; do
    link_with prog -Llib a.o <<<"$command SECTIONS { .code 0x1000 : { start.o(.boot) *(.code) } }"
    expect_equal b011 "$(section_bytes prog .code)"
done
