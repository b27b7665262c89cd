# A general-dynamic call without its leading prefix has no room for a rewrite, and stays as it is.
only_on x86_64
unlike_gnu_ld "it refuses the sequence"
compile main.s <<'EOF'
.globl main
main: push %rbx
mov $2, %ebx
lea value@tlsgd(%rip), %rdi
.value 0x6666
rex64 call __tls_get_addr@PLT
mov (%rax), %eax
add %ebx, %eax
pop %rbx
ret
.section .tdata,"awT",@progbits
value: .long 5
EOF
$CC main.o -o prog
expect_status 7 run ./prog
