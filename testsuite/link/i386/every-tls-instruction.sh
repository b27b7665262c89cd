# Each instruction that the psABI allows finds the variable: in a library, and relaxed in a program.
only_on i386
compile find.s <<'EOF'
        .macro check
        cmpl $77, (%eax)
        jne done
        .endm
        .globl find
find:   push %ebx
        push %esi
        call 1f
1:      pop %ebx
        add $_GLOBAL_OFFSET_TABLE_ + (. - 1b), %ebx
        mov %ebx, %esi
        lea x@tlsgd(,%ebx,1), %eax; call ___tls_get_addr@PLT; check
        lea x@tlsgd(%ebx), %eax; call ___tls_get_addr@PLT; nop; check
        lea x@tlsgd(%esi), %eax; call *___tls_get_addr@GOT(%esi); check
        lea own@tlsldm(%ebx), %eax; call ___tls_get_addr@PLT; add $own@dtpoff, %eax; check
        lea own@tlsldm(%esi), %eax; call *___tls_get_addr@GOT(%esi); lea own@dtpoff(%eax), %eax; check
        .irp name, x, own
        lea \name@tlsdesc(%ebx), %eax; call *\name@tlscall(%eax); add %gs:0, %eax; check
        mov \name@gotntpoff(%ebx), %ecx; mov %gs:0, %eax; add %ecx, %eax; check
        mov %gs:0, %eax; add \name@gotntpoff(%esi), %eax; check
        mov %gs:0, %eax; sub \name@gottpoff(%ebx), %eax; check
        mov \name@gottpoff(%ebx), %edx; mov %gs:0, %eax; sub %edx, %eax; check
        mov \name@indntpoff, %eax; add %gs:0, %eax; check
        mov \name@indntpoff, %edx; mov %gs:0, %eax; add %edx, %eax; check
        mov %gs:0, %eax; add \name@indntpoff, %eax; check
        .endr
        mov %gs:0, %eax; lea own@ntpoff(%eax), %eax; check
        mov %gs:0, %eax; sub $own@tpoff, %eax
done:   mov (%eax), %eax
        pop %esi
        pop %ebx
        ret
        .section .tdata,"awT"
        .long 1, 2
own:    .long 77, 3
EOF
compile x.c -fPIC <<<'__thread int before = 1, x = 77, after = 2;'
compile main.c -fPIC <<<'int find(void); int main(void) { return find(); }'
$CC -shared x.o -o libx.so
$CC -shared find.o -Wl,-z,notext -o libfind.so
for inputs in './libfind.so ./libx.so' 'find.o ./libx.so' 'find.o x.o' '-static find.o x.o'; do
    $CC -no-pie main.o $inputs -o prog
    expect_status 77 run ./prog
done
