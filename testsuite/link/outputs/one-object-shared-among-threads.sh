# An object with more symbols and relocations than one task takes is linked whole, whatever the threads.
awk 'BEGIN {
    for (i = 0; i < 5000; i++)
        printf "int global%d = %d; static int local%d = %d;\n", i, i, i, i
    print "int *table[] = {"
    for (i = 0; i < 10000; i++)
        printf "&global%d, &local%d,\n", i % 5000, i % 5000
    print "}; int main(void) { for (int i = 0; i < 20000; i++) if (*table[i] != i / 2 % 5000) return 1; }"
}' | compile large.c -fPIE -fdata-sections
for flags in -Wl,--gc-sections -rdynamic; do
    $CC -pie large.o $flags -Wl,--threads,--thread-count=3 -o prog
    run ./prog
    expect_equal 10000 "$($NM prog | grep -cE ' ([BD] global|[bd] local)[0-9]+$')"
    $CC -pie large.o $flags -Wl,--no-threads -o alone
    cmp prog alone
done
expect_equal 5000 "$(exported_symbols prog | grep -o '\<global[0-9]' | wc -l)"

# Both relocations of a call for TLS go to one task. The first line makes every even cut fall between them.
if on x86_64; then
    compile calls.s <<'END'
.globl main
main:
    push %rbx
    mov zero(%rip), %ebx
.rept 10000
    data16 lea one@tlsgd(%rip), %rdi
    .value 0x6666
    rex64 call __tls_get_addr@PLT
    add (%rax), %ebx
.endr
    lea -10000(%rbx), %eax
    pop %rbx
    ret
.data
zero: .long 0
.section .tdata, "awT"
one: .long 1
.section .note.GNU-stack
END
    $CC -static calls.o -Wl,--threads,--thread-count=3 -o calls
    run ./calls
fi
