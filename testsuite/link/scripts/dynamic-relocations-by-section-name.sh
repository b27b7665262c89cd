# Code that relocates itself brackets its relocations under the names that GNU ld gives them.
source "${TEST_SCRIPT%/*}/common.bash"
compile pointer.c -fPIC <<<'static int target; int *pointer = &target;'
link_with prog -pie --no-dynamic-linker pointer.o <<'EOF'
SECTIONS {
    . = 0x1000;
    .fixups : ALIGN(8) { first = .; *(.rel.data* .rela.data*) *(.rel.got .rela.got) last = .; }
    .data : { *(.data*) }
}
EOF
words=3
! on i386 armhf || words=2
expect_that "$(symbol_address prog last) - $(symbol_address prog first) == $words * WORD_SIZE"
