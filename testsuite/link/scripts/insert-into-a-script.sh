# INSERT may name a section of a later -T script, or of the rest of its own. The default layout is then not used.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .text:ax:4:00000000 .data:aw:4:01010101 .after:a:4:02020202 .before:aw:4:03030303
cat >insert.ld <<'END'
SECTIONS { .after : { *(.after) } } INSERT AFTER .text;
SECTIONS { .before : { *(.before) } } INSERT BEFORE .data;
END
echo 'SECTIONS { . = 0x10000; .text : { *(.text) } text_end = .; . = 0x80000; .data : { *(.data) } }' >main.ld
cat insert.ld main.ld >both.ld
for scripts in '-T insert.ld -T main.ld' '-T both.ld'; do
    $LD -e 0 $scripts a.o -o prog
    expect_addresses prog a_0=0x10000 text_end=0x10004 a_2=0x10004 a_3=0x10008 a_1=0x80000
done
echo 'SECTIONS { .after : { *(.after) } } INSERT AFTER .absent;' >absent.ld
expect_error absent -- $LD -e 0 -T absent.ld -T main.ld a.o -o failed
