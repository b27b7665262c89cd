# Sections of several megabytes, which are relocated in slices, come out right at every cut.
only_on x86_64
compile big.s <<'EOF'
.section .tdata,"awT"
step: .long 1
.data
.byte 0
.globl table
table: .rept 400000; .quad .; .endr
.text
.globl count
count: push %rbx; xor %ebx,%ebx
.rept 60000
    .byte 0x66; lea step@tlsgd(%rip),%rdi; .word 0x6666; rex64 call __tls_get_addr@PLT
    add (%rax),%ebx; .fill 71,1,0x90
.endr
    mov %ebx,%eax; pop %rbx; ret
EOF
compile main.c <<'EOF'
extern struct __attribute__((packed)) cell { void *self; } table[];
int count(void);
int main(void) {
    for (int i = 0; i < 400000; i++)
        if (table[i].self != &table[i]) return 1;
    return count() == 60000 ? 42 : 2;
}
EOF
$CC -no-pie main.o big.o -o prog
expect_status 42 run ./prog
