# The loader works out a distance in a library's writable data to a symbol that another library may replace.
# With 64-bit addresses it might not fit 32 bits, so there the symbol must be bound in the library.
field='.long value - .'
# For RISC-V that would be a difference between two labels, which is always one within the library.
if on riscv64; then field='.reloc ., R_RISCV_32_PCREL, value; .long 0'; fi
compile distance.s <<<".data; .globl distance; .type distance, @object; .size distance, 4; distance: $field"
# The same goes for ARM, whose loader cannot work it out.
if ((WORD_SIZE == 8)) || on armhf; then
    unlike_gnu_ld "it lets the loader cut the distance to 32 bits"
    compile value.c -fPIC <<<'int value = 3;'
    expect_error 'R_RISCV_32_PCREL|R_SPARC_DISP32|R_X86_64_PC32|R_AARCH64_PREL32|R_ARM_REL32' -- $CC -shared distance.o value.o -o libown.so
    $CC -shared distance.o value.o -Wl,-Bsymbolic -o libown.so
    exit 0
fi
shared_library libown.so distance.o <<'EOF'
extern int distance;
int value = 3;
int get(void) { return *(int *)((char *)&distance + distance); }
EOF
shared_library libother.so <<<'int value = 4;'
compile main.c -fPIC <<<'int get(void); int main(void) { return get(); }'
$CC main.o ./libown.so -o prog
expect_status 3 run ./prog
$CC main.o -Wl,--no-as-needed ./libother.so ./libown.so -o prog
expect_status 4 run ./prog
