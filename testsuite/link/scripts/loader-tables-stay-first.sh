# The loader finds its name and the dynamic table at the start of their sections, whatever else a statement takes.
unlike_gnu_ld "it puts the first input's sections ahead of them"
source "${TEST_SCRIPT%/*}/common.bash"
pieces first .constants:a:1:41424300 .values:aw:8:0102030405060708
link_with prog first.o -pie --dynamic-linker=/loader <<'EOF'
SECTIONS { .interp 0x1000 : { *(.interp .constants) } .dynamic 0x200000 : { *(.dynamic .values) } }
EOF
expect_match 'interpreter: /loader\]' $READELF -l prog
expect_addresses prog first_0=0x1008
expect_that "$(symbol_address prog first_1) > $(section_address prog .dynamic)"
