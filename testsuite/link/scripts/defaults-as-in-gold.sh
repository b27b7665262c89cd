# Common symbols go largest first, -r keeps a note apart from data of its name, and a weak __ehdr_start is
# zero where the header is not loaded.
source "${TEST_SCRIPT%/*}/common.bash"
gild_only
compile commons.s <<<'.comm small,4,4; .comm large,64,4; .comm aligned,4,16'
$LD -e 0 commons.o -o prog
expect_equal 'large aligned small' "$($NM -n prog | awk '$3 !~ /^_/ { print $3 }' | xargs)"

compile note.s <<<'.section same,"a",@note; .long 0'
pieces data same:a:4:01020304
$LD -r note.o data.o -o both.o
expect_equal 2 "$($READELF -S both.o | grep -c ' same ')"

compile header.s <<<'.weak __ehdr_start; .data; .balign 4; .long __ehdr_start'
link_with prog header.o <<<'SECTIONS { .data 0x10000 : { *(.data) } }'
expect_equal 00000000 "$(section_bytes prog .data)"
