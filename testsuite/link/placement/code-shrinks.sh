# When a target removes bytes from code, all that points into the code follows.
use_made_up_target
compile code.s -g <<'EOF'
.macro short_jump to
    .byte 0xe9
    .reloc ., R_X86_64_PLT32, \to - 4
    .reloc ., R_X86_64_NONE
    .long 0
.endm
.macro align_to bytes
    .reloc ., R_X86_64_NONE, \bytes
    .fill \bytes - 1, 1, 0x90
.endm
    .text
    .p2align 4
    .globl first, second, aligned, far, pointer_in_code
first:                      # Only once the next jump is short does this one reach.
    short_jump second
    short_jump second
    .fill 121, 1, 0xcc
    .size first, . - first
second:
    .cfi_startproc
    short_jump aligned
    .cfi_endproc
    .size second, . - second
    align_to 16
aligned:
    short_jump far
    .size aligned, . - aligned
    .fill 200, 1, 0xcc
far:
local:
    mov $42, %eax
    ret
    .size far, . - far
pointer_in_code:
    .quad local
    .data
    .globl pointer
pointer:
    .quad local             # The assembler makes this .text plus an offset.
EOF
compile main.c -fPIE <<'EOF'
int first(void), far(void);
extern int (*pointer)(void), (*pointer_in_code)(void);
int main(void) { return pointer == far && pointer_in_code == far ? first() : 1; }
EOF
offset_of() {
    echo $(($(symbol_address prog "$1") - $(symbol_address prog first)))
}
for mode in -no-pie -pie "-pie -Wl,-z,pack-relative-relocs"; do
    $CC $mode main.o code.o -Wl,-z,notext,--emit-relocs,--gdb-index,-Map,map -o prog
    expect_status 42 run ./prog
    expect_equal "$(offset_of second) $(offset_of aligned) $(offset_of far)" "125 128 333"
    expect_match ' 0+7d T first$' $NM -S prog
    expect_match ' 0+2 T second$' $NM -S prog
    expect_match ' 0+5 T aligned$' $NM -S prog
    second=$(printf %x "$(symbol_address prog second)")
    expect_match "FDE .* pc=0*$second\.\." $READELF --debug-dump=frames prog
    expect_match "^0*$(printf %x $((16#$second + 1))) .* R_X86_64_PC8 .* aligned - 1$" $READELF -r prog
    expect_match '^ \.text .* 0x15b code\.o$' cat map
    expect_match "^0*$(printf %x "$(symbol_address prog first)") 0*$(printf %x $(($(symbol_address prog far) + 14))) " \
        $READELF --debug-dump=gdb_index prog
done

# Without relaxation only the padding goes, and an object keeps every byte.
$CC main.o code.o -Wl,-z,notext,--no-relax -o prog
expect_status 42 run ./prog
expect_equal "$(offset_of second) $(offset_of aligned)" "131 144"
$LD -r code.o -o partial.o
expect_equal "$(section_bytes partial.o .text)" "$(section_bytes code.o .text)"
