# Nested sorts, priorities, file sorts, constraints and section types do what they say.
source "${TEST_SCRIPT%/*}/common.bash"
pieces b .x.2:a:1:b2 .x.1:a:2:b1b1 .p.20:a:1:20 .f:a:1:fb .w:aw:1:ee
pieces a .x.1:a:1:a1 .p.100:a:1:64 .p.3:a:1:03 .f:a:1:fa .info:a:1:11
link_with prog b.o a.o <<'EOF'
SECTIONS {
  .x 0x1000 : { *(SORT_BY_NAME(SORT_BY_ALIGNMENT(.x.*))) }
  .p : { *(SORT_BY_INIT_PRIORITY(.p.*)) }
  .f : { SORT(*)(.f) }
  .constant : ONLY_IF_RO { *(.w) }
  .variable (READONLY) : ONLY_IF_RW { *(.w) }
  .typed (TYPE = SHT_INIT_ARRAY) : { BYTE(1) }
  .info (INFO) : { *(.info) }
}
EOF
expect_equal 'b1b1a1b2 032064 fafb ee' "$(for name in .x .p .f .variable; do section_bytes prog $name && echo; done | xargs)"
expect_no_match '\.constant' $READELF -S prog
expect_match '\.variable .* 00 +A ' $READELF -S prog
expect_match '\.typed +INIT_ARRAY' $READELF -S prog
expect_match '\.info .* 00 +0 ' $READELF -S prog

# A file that a script names is linked, once, whether or not the command line has it.
link_with prog b.o <<<'SECTIONS { .f 0x1000 : { a.o(.f) b.o(.f) } }'
expect_equal fafb "$(section_bytes prog .f)"
