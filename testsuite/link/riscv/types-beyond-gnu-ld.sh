# TLS descriptors, ULEB128 differences, and distances to a PLT entry or a GOT slot, which GNU ld 2.40 lacks.
only_on riscv64
gild_only

shared_library libtls.so <<<'__thread int imported = 30;'
cat >reader.c <<'EOF'
extern __thread int imported;
__thread int near = 10;
__thread char far[5000];
int sum(void) { far[4999] += 2; return imported + near + far[4999]; }
EOF
compile main.c -fPIC <<<'int sum(void); int main(void) { return sum(); }'
$CC -c -fPIC libtls.c
$CLANG $CLANG_TARGET -S -O2 -fPIC -mtls-dialect=desc reader.c -o plain.s
# This clang does not yet mark the sequences for shortening.
sed -E 's/^(\.Ltlsdesc_hi[0-9]+):/&\n.reloc \1_start, R_RISCV_RELAX\n\1_start:/' plain.s >marked.s
for source in plain.s marked.s; do
    $CLANG $CLANG_TARGET -c $source -o reader.o
    for mode in "${ALL_MODES[@]}"; do
        $CC $mode main.o reader.o "$([[ $mode == *static* ]] && echo libtls.o || echo ./libtls.so)" -o prog
        expect_status 42 run ./prog
        expect_no_match jalr disassemble prog sum
        [[ $source == plain.s ]] || expect_no_match nop disassemble prog sum
    done
done
# This C library cannot load descriptors.
$CC -shared reader.o -o libreader.so
expect_equal "$($READELF -r libreader.so | grep -cE '^[0-9a-f]+ +[0-9a-f]+0000000c ')" 3

cat >data.s <<'EOF'
.text
.globl function
start: function: call end; .fill 60, 2, 1
end: ret
.section .rodata
.globl length, to_function, to_slot
length: .uleb128 end - start
.balign 4
to_function: .word puts@PLT - .
to_slot: .word puts@GOTPCREL
EOF
$CLANG $CLANG_TARGET -c data.s -Wa,--noexecstack
compile check.c -fPIC <<'EOF'
#include <stdio.h>
extern const unsigned char length[];
extern const int to_function, to_slot;
int main(void)
{
    printf("%d %d %d ", length[0], length[1], *(void **)((char *)&to_slot + to_slot) == (void *)puts);
    return ((int (*)(const char *))((char *)&to_function + to_function))("called") < 0;
}
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode check.o data.o -o prog
    # 128 has become 124, and still takes two bytes.
    expect_output "$((0x80 + 124)) 0 1 called" run ./prog
done
