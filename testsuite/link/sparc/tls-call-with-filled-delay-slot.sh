# The delay slot of a call to __tls_get_addr may complete its argument, or have a relocation of its own.
only_on sparc64 sparc32
compile find.s -fPIC <<'EOF'
        .macro start name
        .globl \name
\name:  save %sp, -192, %sp
        sethi %hi(_GLOBAL_OFFSET_TABLE_ - 4), %l7
        call get_pc
         add %l7, %lo(_GLOBAL_OFFSET_TABLE_ + 4), %l7
        sethi %tgd_hi22(x), %l1
        add %l1, %tgd_lo10(x), %l1
        .endm
        .macro finish
        ld [%o0], %i0
        ret
         restore
        .endm

        start by_add
        call __tls_get_addr, %tgd_call(x)
         add %l7, %l1, %o0, %tgd_add(x)
        finish

        start by_move
        add %l7, %l1, %l2, %tgd_add(x)
        call __tls_get_addr, %tgd_call(x)
         mov %l2, %o0
        finish

        start with_next
        add %l7, %l1, %o0, %tgd_add(x)
        sethi %tgd_hi22(y), %l1
        call __tls_get_addr, %tgd_call(x)
         add %l1, %tgd_lo10(y), %l1
        ld [%o0], %l3
        add %l7, %l1, %o0, %tgd_add(y)
        call __tls_get_addr, %tgd_call(y)
         nop
        ld [%o0], %i0
        ret
         restore %i0, %l3, %o0

get_pc: retl
         add %o7, %l7, %l7
EOF
compile variables.c -fPIC <<<'__thread int before = 1, x = 300, y = 20;'
compile main.c -O2 -fPIC <<'EOF'
int printf(const char *, ...), by_add(void), by_move(void), with_next(void);
static __thread volatile int one = 1, two = 2;
int main(void) { printf("%d %d %d %d", by_add(), by_move(), with_next(), one + two); }
EOF
$CC -shared variables.o -o libvariables.so
$CC -shared find.o -o libfind.so
for inputs in './libfind.so ./libvariables.so' 'find.o ./libvariables.so' '-no-pie find.o variables.o'; do
    $CC main.o $inputs -o prog
    expect_output '300 300 320 3' run ./prog
done

# A kept relocation follows its instruction out of the delay slot.
unlike_gnu_ld 'it keeps the relocations as they were'
$CC main.o find.o ./libvariables.so -Wl,--emit-relocs -o prog
$OBJDUMP -r --no-show-raw-insn --disassemble=with_next prog >listing
expect_match 'add  *%l1, [^%]*, %l1' grep -B1 'TLS_IE_LO10.*y' <(grep -v R_SPARC_NONE listing)
