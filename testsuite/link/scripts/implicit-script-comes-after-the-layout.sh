# The layout, be it the default or a -T script's, takes its sections before a script among the inputs does. That
# script's addresses hold for what is left.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .text:ax:4:00000000 .data.one:aw:4:01010101 .table:aw:4:02020202 .code:ax:4:00000000 .more:aw:4:03030303
cat >extra.ld <<'END'
SECTIONS {
  .table 0x20000000 : { begin = .; *(.data.one .table) finish = .; }
  . = 0x30000010;
  .code : { *(.code) }
  . = 0x40000020;
  .more : { *(.more) }
}
END
$LD -e 0 a.o extra.ld -o prog 2>messages
expect_match 'warning.*-T|-T to replace' cat messages
expect_addresses prog a_1="$(section_address prog .data)" begin=0x20000000 a_2=0x20000000 finish=0x20000004 \
    a_3=0x30000010 a_4=0x40000020

link_with prog a.o extra.ld <<<'SECTIONS { .text 0x10000 : { *(.text) } .data 0x80000 : { *(.data.*) } }'
expect_addresses prog a_0=0x10000 a_1=0x80000 a_2=0x20000000 finish=0x20000004 a_3=0x30000010 a_4=0x40000020
