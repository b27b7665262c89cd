# Live code may not refer to a local symbol of a group that lost to another.
bare_start
compile first.s <<<'.section .data.item,"awG",@progbits,item,comdat; .long 1'
compile second.s <<'EOF'
.section .data.other,"awG",@progbits,item,comdat
inside: .long 2
.data
.balign 8
.dc.a inside
EOF
expect_error discarded second.o -- $LD start.o first.o second.o -o prog
