# A wildcard does not load the linker's own .comment, and that is no orphan to complain about.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .code:ax:1:0102 .values:aw:1:0304
for pattern in '*(.*)' '*(.code .values .text .data .bss .comment) *(*)'; do
    link_with prog parts.o --orphan-handling=error <<<"SECTIONS { /DISCARD/ : { *(.*.attributes) } .all 0x1000 : { $pattern } }"
    $OBJCOPY -O binary prog image
    expect_equal "$(file_bytes image)" 01020304
done
