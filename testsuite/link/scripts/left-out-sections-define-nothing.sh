# The assignments in a section whose ONLY_IF_ does not hold have no effect.
source "${TEST_SCRIPT%/*}/common.bash"
unlike_gnu_ld 'it also forgets the other definitions of their names'
pieces a .text:ax:4:00000000 .data:aw:4:01020304
compile user.s <<<'.section .uses,"aw"; .weak optional; .long provided, optional, own; .globl own; own:'
link_with prog a.o user.o <<<'SECTIONS {
  .text 0x1000 : { *(.text) }
  .data 0x2000 : ONLY_IF_RO { PROVIDE(provided = .); unused = .; *(.data) }
  .data 0x3000 : ONLY_IF_RW { PROVIDE(provided = .); *(.data) }
  .uses 0x4000 : { *(.uses) } }'
expect_addresses prog provided=0x3000
expect_no_match unused $NM prog

sed -i 's/unused = \.;/own = .; optional = .;/' script.ld
$LD -e 0 -T script.ld a.o user.o -o prog
expect_addresses prog own=0x400c
expect_no_match ' [A-Z] optional' $NM --defined-only prog
sed -i '/ONLY_IF_RW/d; s/PROVIDE(provided = \.)/provided = ./' script.ld
expect_error "'provided' is used, but is assigned only in a section that is left out" -- \
    $LD -e 0 -T script.ld a.o user.o -o bad
