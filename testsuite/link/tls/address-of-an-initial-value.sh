# A plain pointer to a local label in .tdata leads to the initial value.
pointer=.long
((WORD_SIZE == 4)) || pointer=.quad
compile image.s <<EOF
.section .tdata,"awT",@progbits
.balign 4
.long 1
second: .long 7
.data
.globl image
image: $pointer second
EOF
compile main.c -fPIC <<<'extern int *image; int main(void) { return *image; }'
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.o image.o -o prog
    expect_status 7 run ./prog
done
