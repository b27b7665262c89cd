# Notes of either alignment lie in PT_NOTE segments that a reader can walk without the section headers.
empty_main
compile notes.s <<'EOF'
.section .note.narrow,"a",@note
.balign 4
.long 4, 4, 0x111; .string "one"; .long 1
.section .note.wide,"a",@note
.balign 8
.long 4, 8, 0x222; .string "two"; .long 2, 2
EOF
$CC main.o notes.o -o prog
mkdir unmarked
eu-strip --strip-sections prog -o unmarked/bare
expect_match 'one .*0x00000111' $READELF -n unmarked/bare
expect_match 'two .*0x00000222' $READELF -n unmarked/bare
