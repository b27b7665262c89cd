# `DEFINED(X) ? X : ...` uses a definition that is linked anyway, and asks for none.
# shellcheck source=/dev/null
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .code:a:1:11
pieces b .other:a:1:22
ar rc libb.a b.o
layout='.code 0x1000 : { KEEP(*(.code)) *(.other) }'
link_with prog a.o libb.a <<<"SECTIONS { $layout b_0 = DEFINED(b_0) ? b_0 : 2; }"
expect_equal 11 "$(section_bytes prog .code)"
expect_addresses prog b_0=2

link_with prog a.o <<<"SECTIONS { $layout chosen = DEFINED(b_0) ? b_0 + 1 : 2; }"
expect_addresses prog chosen=2
expect_no_match b_0 $READELF -s prog

unlike_gnu_ld "it collects the section of a symbol that is used only under DEFINED"
link_with prog a.o b.o --gc-sections -u a_0 <<<"SECTIONS { $layout chosen = DEFINED(b_0) ? b_0 : 2; }"
expect_equal 1122 "$(section_bytes prog .code)"
expect_addresses prog chosen=0x1001
