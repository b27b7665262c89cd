# -EB and -EL choose the second and the third name of OUTPUT_FORMAT.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .data:aw:4:01020304
own=$($OBJDUMP -f a.o | sed -n 's/.*file format //p')
if on sparc64 sparc32; then
    names="\"binary\", \"$own\", \"binary\"" order=-EB
else
    names="\"binary\", \"binary\", \"$own\"" order=-EL
fi
mkdir unmarked
link_with unmarked/image a.o <<<"OUTPUT_FORMAT($names) SECTIONS { .data : { *(.data) } }"
expect_equal 01020304 "$(file_bytes unmarked/image)"
$LD $order -e 0 -T script.ld a.o -o prog
expect_match "file format $own" $OBJDUMP -f prog
