# SIZE32 and SIZE64 give a symbol's size plus the addend, and NONE leaves its place alone.
only_on x86_64
bare_start
compile table.c <<<'char table[0x123] = { 1 };'
compile field.s <<'EOF'
.section field,"a"
.long table@SIZE + 1
.quad table@SIZE - 1
.reloc ., R_X86_64_NONE, table
.byte 0x55
EOF
$LD start.o field.o table.o -o prog
expect_output 24010000220100000000000055 section_bytes prog field
