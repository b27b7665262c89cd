# A SIB byte is not taken for the ModRM byte of an instruction without a base register.
only_on i386
unlike_gnu_ld "it gives the slot's address where its offset is wanted"
compile get.s <<'EOF'
.globl get
get: call 1f
1:  pop %ecx
    add $_GLOBAL_OFFSET_TABLE_ + (. - 1b), %ecx
    mov value@GOT(,%ecx,1), %eax
    mov (%eax), %eax
    ret
EOF
compile main.c -fPIC <<<'int value = 7; int get(void); int main(void) { return get(); }'
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o get.o -o prog
    expect_status 7 run ./prog
done
