# An overlay's sections share an address and are loaded one after the other; NOCROSSREFS keeps them apart.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .one:a:1:0102 .two:a:1:030405 .after:a:1:06
cat >overlay.ld <<'EOF'
SECTIONS {
  OVERLAY 0x1000 : NOCROSSREFS AT(0x4000) { .one { *(.one) } .two { *(.two) } }
  second = __load_start_two;
  .after : { *(.after) }
}
EOF
$LD -e 0 -T overlay.ld a.o -o prog
expect_addresses prog a_0=0x1000 a_1=0x1000 a_2=0x1003 second=0x4002
$OBJCOPY -O binary prog image
expect_equal 010203040506 "$(file_bytes image)"

compile b.s <<<'.section .one,"a"; .balign 4; .long a_1'
expect_error 'prohibited cross reference.*a_1' -- $LD -e 0 -T overlay.ld a.o b.o -o bad
link_with prog a.o b.o <<<'NOCROSSREFS_TO(.one .two)'
expect_error 'prohibited cross reference' -- link_with bad a.o b.o <<<'NOCROSSREFS_TO(.two .one)'
