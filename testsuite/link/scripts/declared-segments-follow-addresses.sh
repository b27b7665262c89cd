# A segment of PHDRS takes its sections in the order of their load addresses, and is as long as they are there.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .high:a:1:0102 .low:a:1:0304 .zeros:awb:1:0000
link_with prog parts.o <<'END'
PHDRS { all PT_LOAD; }
SECTIONS { .high 0x1004 : { *(.high) } :all  .low 0x1000 : { *(.low) }  /DISCARD/ : { *(.zeros) } }
END
expect_equal "$(loads prog)" 1000@1000:6/6:R
$OBJCOPY -O binary prog image
expect_equal "$(file_bytes image)" 030400000102

link_with prog parts.o <<'END'
PHDRS { all PT_LOAD; }
SECTIONS {
  .low 0x1000 : { *(.low) } :all
  .high 0x800000 : AT(0x1002) { *(.high) }
  .zeros : AT(0x1004) { *(.zeros) }
}
END
expect_equal "$(loads prog)" 1000@1000:4/6:RW
