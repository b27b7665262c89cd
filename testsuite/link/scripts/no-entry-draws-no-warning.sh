# A script need not name an entry point. One that it does name must exist.
compile boot.s <<<'.text; reset: .long 0; .section .note.GNU-stack, ""'
echo 'SECTIONS { . = 0x8000; .text : { *(.text) } }' >board.ld
$LD --fatal-warnings -T board.ld boot.o -o image
expect_match 'Entry.*0x8000$' $READELF -h image
echo 'ENTRY(absent)' >>board.ld
expect_error 'cannot find entry symbol absent' -- $LD --fatal-warnings -T board.ld boot.o -o bad
