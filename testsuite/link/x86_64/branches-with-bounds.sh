# Objects compiled for MPX have relocation types of their own for calls.
only_on x86_64
unlike_gnu_ld "it has dropped these types"
compile main.s <<'EOF'
.globl main, value
main: push %rax
call value
mov %eax, %edi
call exit
.section .text.value,"ax",@progbits
value: mov $7, %eax
ret
EOF
# The assembler has dropped them too.
start=$(section_offset main.o .rela.text)
printf '\47' | dd of=main.o bs=1 seek=$((start + 8)) conv=notrunc status=none
printf '\50' | dd of=main.o bs=1 seek=$((start + 32)) conv=notrunc status=none
$CC main.o -o prog
expect_status 7 run ./prog
