# PHDRS gives exactly the segments that it lists; a section without a list follows the one before.
source "${TEST_SCRIPT%/*}/common.bash"
unlike_gnu_ld "it pads a segment that has AT up to its sections' own load addresses"
pieces a .code:ax:4:00000000 .constants:a:4:01020304 .data:aw:4:05060708 .bss:awb:4:00000000 .extra:aw:4:090a0b0c
link_with prog a.o -z max-page-size=0x1000 <<'EOF'
PHDRS { headers PT_PHDR PHDRS; code PT_LOAD FILEHDR PHDRS; data PT_LOAD AT(0x9000) FLAGS(7); mine 0x60000001; }
SECTIONS {
  . = 0x10200;
  .code : { *(.code) } :code
  .constants : { *(.constants) }
  . = 0x20000;
  .extra : { *(.extra) } :data :mine
  .data : { *(.data) } :data
  .bss : { *(.bss) }
}
EOF
expect_equal '10000@10000:208/208:RE 20000@9000:8/c:RWE' "$(loads prog)"
# As in GNU ld, RISC-V's attributes get one more.
expect_match "There are $(on riscv64 && echo 5 || echo 4) program headers" $READELF -l prog
expect_match '^ +03 +\.extra $' $READELF -l prog
expect_equal 05060708 "$(section_bytes prog .data)"
expect_error 'absent' -- link_with bad a.o <<<'PHDRS { all PT_LOAD; } SECTIONS { .code : { *(.code) } :absent }'
expect_error 'room' -- link_with bad a.o <<<'PHDRS { all PT_LOAD FILEHDR PHDRS; } SECTIONS { .code 0 : { *(.code) } :all }'
