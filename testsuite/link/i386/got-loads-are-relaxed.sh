# A load from the GOT becomes direct if the symbol is the program's own, and means the same either way.
only_on i386
shared_library lib.so <<<'int imported = 100;'
compile access.s <<'EOF'
        .globl total, one, increment, own
total:  push %ebx
        call 1f
1:      pop %ebx
        add $_GLOBAL_OFFSET_TABLE_ + (. - 1b), %ebx
        call *one@GOT(%ebx)
        mov own@GOT(%ebx), %ecx
        add (%ecx), %eax
        mov imported@GOT(%ebx), %edx
        add (%edx), %eax
        sub own@GOT(%ebx), %ecx
        add %ecx, %eax
        add own@GOTOFF(%ebx), %eax
        mov %ebx, %ecx
        pop %ebx
        jmp *increment@GOT(%ecx)
        .size total, . - total
one:    mov $1, %eax
        ret
increment:
        inc %eax
        ret
        .data
own:    .long 20
EOF
compile main.c -fPIC <<<'int total(void); int main(void) { return total(); }'
for mode in -pie -no-pie; do
    $CC $mode main.o access.o ./lib.so -o prog
    expect_status 142 run ./prog
    expect_no_match '(call|jmp) +\*|mov .*\(%ebx\),%ecx' disassemble prog total
    $CC $mode main.o access.o ./lib.so -Wl,--no-relax -o prog
    expect_status 142 run ./prog
    [[ -n $PEER ]] || expect_match 'call +\*' disassemble prog total
done
