# A section that joins strings with one-byte constants must not let the next link merge it byte by byte.
compile both.s <<'EOF'
.section .rodata.str1.1,"aMS",@progbits,1
.asciz "aa"
.section .rodata.cst1,"aM",@progbits,1
.byte 1
EOF
echo 'SECTIONS { .rodata : { *(.rodata.*) } }' >script.ld
bare_start
$LD -r -T script.ld both.o -o joined.o
$LD start.o joined.o -o prog
expect_output 61610001 section_bytes prog .rodata
