# The block starts as aligned as a script wants any of its sections, or offsets would differ at run time.
source "${TEST_SCRIPT%/*}/../scripts/common.bash"
pieces part .data:aw:4:01020304 .tdata:awT:4:01020304 .tbss:awTb:4:00000000
link_with prog part.o <<'EOF'
SECTIONS { . = 0x1000; .data : { *(.data) } .tdata : { *(.tdata) } .tbss : ALIGN(64) { *(.tbss) } }
EOF
expect_that "$(section_address prog .tdata) == 0x1040"
