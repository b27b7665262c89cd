# A library's absolute symbol is a number, even to code that the loader cannot change.
unlike_gnu_ld "it gives the address of an empty copy"
shared_library libsize.so <<<'__asm__(".globl table_size; table_size = 0x1234");'
cat >main.c <<'EOF'
extern char table_size[];
int main(void) { volatile long size = (long)table_size; return size != 0x1234; }
EOF
$CC -fno-pie -no-pie main.c ./libsize.so -o prog
run ./prog
if on x86_64; then
    compile near.s <<<'.globl main; main: lea table_size(%rip), %rax; ret'
    expect_error table_size absolute -- $CC -pie near.o ./libsize.so -o moving
fi
