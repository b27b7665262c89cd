# A script can /DISCARD/ a section with its unwind records and its symbols; a use of one is an error.
source "${TEST_SCRIPT%/*}/common.bash"
compile a.c -O -fno-pic -ffunction-sections -fasynchronous-unwind-tables <<'EOF'
int gone(void) { return 1; }
int kept(void) { return 2; }
EOF
link_with prog a.o <<<'SECTIONS { /DISCARD/ : { *(.text.gone) } .text 0x1000 : { *(.text*) } }'
expect_no_match gone $NM prog
on armhf || expect_equal 1 "$($READELF --debug-dump=frames prog | grep -c FDE)"
link_with prog a.o --eh-frame-hdr <<<'SECTIONS { .text 0x1000 : { *(.text*) } /DISCARD/ : { *(.eh_frame*) } }'
expect_no_match eh_frame $READELF -S prog
compile user.c -fno-pic <<<'int gone(void); int (*pointer)(void) = gone;'
expect_error 'gone' discarded -- link_with bad a.o user.o <<<'SECTIONS { /DISCARD/ : { *(.text.gone) } }'
compile import.c -fPIC <<<'extern int outside; int get(void) { return outside; }'
expect_error '\.got' -- link_with bad -shared import.o <<<'SECTIONS { /DISCARD/ : { *(.got .got.plt) } }'
