# One generated object of 100,000 functions and a table of 800,000 pointers, as LTO or a unity build gives.
awk 'BEGIN {
    count = 100000
    for (i = 0; i < count; i++) {
        name = "generated_function_" i
        printf ".section .text.%s,\"ax\"\n.globl %s\n.type %s,@function\n%s:\n", name, name, name, name
        printf ".cfi_startproc\nmov $%d, %%eax\nret\nlea .Ltext%d(%%rip), %%rdi\n", i, i
        for (call = 1; call <= 4; call++)
            printf "call generated_function_%d\n.skip 24, 0x90\n", (i * 31 + call * 977) % count
        printf ".cfi_endproc\n.size %s, .-%s\n", name, name
        printf ".section .rodata.str1.1,\"aMS\",1\n.Ltext%d: .string \"message %d\"\n", i, i % 70000
    }
    print ".section .data.rel.ro,\"aw\"\n.balign 8\n.globl table\ntable:"
    for (i = 0; i < 8 * count; i++)
        printf ".quad generated_function_%d\n", i % count
    print ".section .note.GNU-stack"
}' | as -o generated.o
echo 'extern int (*table[])(void); int main(void) { return table[712345]() != 12345; }' | gcc -c -xc - -o main.o
gcc "$CAPTURE" main.o generated.o -Wl,--gc-sections -o out
echo '"$1"' >check
