# Fixed code may name a GOT slot by its address, as -fno-pie -fno-plt does.
only_on i386
shared_library lib.so <<<'int imported = 30; int get(void) { return 4; }'
cat >main.s <<'EOF'
        .globl main, finish, own
main:   call *get@GOT
        mov imported@GOT, %ecx
        add (%ecx), %eax
        push own@GOT
        pop %ecx
        add (%ecx), %eax
        mov own@GOT, %ecx
        add (%ecx), %eax
        jmp *finish@GOT
finish: ret
        .data
own:    .long 100
EOF
for relaxable in yes no; do
    $CC -c -Wa,--noexecstack,-mrelax-relocations=$relaxable main.s
    $CC -no-pie main.o ./lib.so -o prog
    expect_status 234 run ./prog
done
