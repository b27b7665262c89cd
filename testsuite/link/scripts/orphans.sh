# An orphan goes after the section most like it, before the assignment that prepares the next; --orphan-handling
# can warn of it, refuse it or drop it.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .text:ax:4:00000000 .data:aw:4:01010101 .stray_code:ax:4:00000000 .stray_data:aw:4:02020202
cat >orphans.ld <<'EOF'
SECTIONS {
  .text 0x1000 : { *(.text) }
  text_end = .;
  . = 0x20000;
  .data : { *(.data) }
  .bss : { *(.bss) }
  .comment 0 : { *(.comment) }
}
EOF
$LD -e 0 -T orphans.ld a.o -o prog
expect_addresses prog text_end=0x1004 a_2=0x1004 a_1=0x20000 a_3=0x20004
expect_match 'warning: .*\.stray_code' $LD -e 0 -T orphans.ld a.o --orphan-handling=warn -o prog
expect_error '\.stray_data' -- $LD -e 0 -T orphans.ld a.o --orphan-handling=error -o bad
if [[ -z $PEER ]]; then
    $LD -e 0 -T orphans.ld a.o --orphan-handling=discard -o prog
    expect_no_match stray $READELF -S prog
fi

pieces b .stray_data:aw:4:03030303
$LD -e 0 -T orphans.ld a.o b.o --unique -o prog
expect_equal 2 "$($READELF -S prog | grep -c stray_data)"
$LD -e 0 -T orphans.ld a.o --unique=.data -o prog
expect_addresses prog a_1=0x20000
