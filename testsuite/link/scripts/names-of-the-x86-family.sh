# OUTPUT_ARCH may name x86 as 16-bit code does for GNU ld, or in the ways that gold lets pass.
only_on x86_64 i386
unlike_gnu_ld "it knows only i8086"
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .code:ax:1:0102
for name in i8086 i686 x86-64 x86_64; do
    link_with prog parts.o <<<"OUTPUT_ARCH($name) SECTIONS { .code 0x1000 : { *(.code) } }"
    expect_addresses prog parts_0=0x1000
done
