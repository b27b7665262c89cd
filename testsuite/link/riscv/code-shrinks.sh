# When the linker removes bytes from code, all that points into the code follows.
only_on riscv64
compile code.s -g <<'EOF'
    .text
    .globl first, second, aligned, far, pointer_in_code
    .type first, @function; .type second, @function; .type aligned, @function; .type far, @function
    .p2align 4
first:                      # Only once the next jump is short does this one reach with two bytes.
    tail second
    tail second
    .fill 2036, 1, 0
    .size first, . - first
second:
    .cfi_startproc
    tail aligned
    .cfi_endproc
    .size second, . - second
    .p2align 4
aligned:
    tail far
    .size aligned, . - aligned
    .fill 2100, 1, 0
far:
local:
    li a0, 42
    ret
    .size far, . - far
    .p2align 3
pointer_in_code:
    .quad local
    .data
    .globl pointer, distance
pointer:
    .reloc ., R_RISCV_64, .text + 14 + 16 + 2036 + 8 + 14 + 8 + 2100
    .quad 0
distance:
    .long far - first
EOF
compile main.c -fPIE <<'EOF'
int first(void), far(void);
extern int (*pointer)(void), (*pointer_in_code)(void), distance;
int main(void) { return pointer == far && pointer_in_code == far && (char *)first + distance == (char *)far ? first() : 1; }
EOF
offset_of() {
    echo $(($(symbol_address prog "$1") - $(symbol_address prog first)))
}
address_of() {
    printf %x $(($(symbol_address prog "$1") + ${2:-0}))
}
gild_only
for mode in -no-pie -pie "-pie -Wl,-z,pack-relative-relocs"; do
    $CC $mode main.o code.o -Wl,-z,notext,--emit-relocs,--gdb-index,-Map,map -o prog
    expect_status 42 run ./prog
    expect_equal "$(offset_of second) $(offset_of aligned) $(offset_of far)" "2040 2048 4152"
    expect_match ' 0+7f8 T first$' $NM -S prog
    expect_match ' 0+2 T second$' $NM -S prog
    expect_match ' 0+4 T aligned$' $NM -S prog
    expect_match "FDE .* pc=0*$(address_of second)\.\.0*$(address_of second 2)$" $READELF --debug-dump=frames prog
    expect_match "^0*$(address_of second) .* R_RISCV_RVC_JUMP .* aligned \+ 0$" $READELF -r prog
    expect_match "^0*$(address_of aligned) .* R_RISCV_JAL .* far \+ 0$" $READELF -r prog
    expect_match 'code\.s:22$' $ADDR2LINE -e prog "$(address_of far)"
    size=$(awk '$1 == ".text" && $4 == "code.o" { print $3 }' map)
    expect_that "$size >= 4168 && $size < 4168 + 16"
    expect_match "^0*$(address_of first) 0*$(address_of pointer_in_code 8) " $READELF --debug-dump=gdb_index prog
done

# Without relaxation only the padding goes, and an object keeps every byte.
$CC main.o code.o -Wl,-z,notext,--no-relax -o prog
expect_status 42 run ./prog
expect_equal "$(offset_of second) $(offset_of aligned)" "2052 2064"
$LD -r code.o -o partial.o
expect_equal "$(section_bytes partial.o .text)" "$(section_bytes code.o .text)"
$CC main.o partial.o -Wl,-z,notext -o prog
expect_status 42 run ./prog
expect_equal "$(offset_of second) $(offset_of aligned) $(offset_of far)" "2040 2048 4152"
