# A section that holds only a script's data is code, variables or a note if its name says so.
source "${TEST_SCRIPT%/*}/common.bash"
pieces parts .rodata:a:1:01
link_with prog parts.o <<'END'
SECTIONS {
  .text.reset 0x100000 : { LONG(0) }
  .data.count 0x300000 : { LONG(0) }
  .note.board 0x500000 : { LONG(4) LONG(0) LONG(1) LONG(0) }
  /DISCARD/ : { *(.rodata) }
}
END
expect_equal "$(loads prog)" '100000@100000:4/4:RE 300000@300000:4/4:RW 500000@500000:10/10:R'
expect_match 'NOTE .*0x0*500000' $READELF -l prog
