# An empty section is left out, and so are its local symbols, which would lie outside every section that remains.
# The startup files of every program have one, __TMC_LIST__. What refers to such a symbol still gets its address.
compile labels.s <<'EOF'
    .data
    .balign 64
kept_label:
    .byte 1
    .section .empty, "aw"
    .balign 64
empty_label:
    .section .pointers, "aw"
    .balign 8
    .globl pointers
pointers:
    .dc.a kept_label, empty_label
EOF
compile main.c -fPIC <<<'extern char *pointers[]; int main(void) { return pointers[1] <= pointers[0]; }'
$CC main.o labels.o -o prog
run ./prog
expect_match ' kept_label$' $NM prog
expect_no_match ' empty_label$' $NM prog
expect_no_match 'out of bounds' bash -c 'eu-elflint --gnu-ld prog || (($? == 1))'

# A later link may fill the section.
$LD -r labels.o -o combined.o
expect_match ' empty_label$' $NM combined.o
