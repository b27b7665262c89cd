# An expression may use what comes later, even to place a section; a layout that never settles is refused.
source "${TEST_SCRIPT%/*}/common.bash"
gild_only
pieces a .one:a:1:01 .two:a:1:020304
compile strings.s <<<'.section .strings,"aMS",@progbits,1; .asciz "same"; .asciz "same"; .globl word; word: .asciz "word"'
link_with prog a.o strings.o <<'EOF'
first = second + 1; second = third + 1; third = a_1; word_again = word;
SECTIONS {
  .one 0x2000 - SIZEOF(.one) - SIZEOF(.two) : { *(.one) . += SIZEOF(.two); }
  .two : { *(.two) }
  .strings : { *(.strings) }
}
EOF
expect_addresses prog a_0=0x1ff9 a_1=0x1ffd first=0x1fff word_again=0x2005
expect_error 'script.ld:1:12: .*does not settle' '\.one' -- link_with bad a.o <<<'SECTIONS { .one : { *(.one) . += SIZEOF(.one); } }'
expect_error "script.ld:1:5: .*'b'" -- link_with bad a.o <<<'a = b; b = a;'
