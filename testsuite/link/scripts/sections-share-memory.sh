# Sections that start at one address share it on purpose, without OVERLAY too.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .one:a:1:0102 .more:a:1:0304 .two:a:1:05060708 .zeros:awb:1:0000 .scratch:awb:1:00
link_with prog parts.o <<'END'
SECTIONS {
  .one 0x1000 : { *(.one .more .two) }
  .zeros ADDR(.one) (NOLOAD) : { *(.zeros) }
  .scratch ADDR(.one) (NOLOAD) : { *(.scratch) }
}
END
expect_addresses prog parts_0=0x1000 parts_3=0x1000 parts_4=0x1000

link_with prog parts.o <<'END'
SECTIONS {
  .one 0x1000 : AT(0x8000) { *(.one) }
  .more : { *(.more) }
  .two 0x1000 : AT(0x8004) { *(.two) }
  /DISCARD/ : { *(.zeros .scratch) }
}
END
expect_addresses prog parts_1=0x1002 parts_2=0x1000
$OBJCOPY -O binary prog image
expect_equal "$(file_bytes image)" 0102030405060708
