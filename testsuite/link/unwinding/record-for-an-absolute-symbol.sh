# An FDE stays if its relocation names an absolute symbol or one that a script assigns, and can be looked up.
needs_eh_frame
distance() {
    case $TARGET in
    sparc*) echo "%r_disp32($1)" ;;
    riscv64) echo "0; .reloc . - 4, R_RISCV_32_PCREL, $1" ;;
    *) echo "$1 - ." ;;
    esac
}
own='.globl own; own = 0x7000000'
compile records.s <<EOF
$(on sparc64 sparc32 || echo "$own")
.section .eh_frame,"a",@progbits
.Lcie: .long 20, 0
.byte 1, 'z', 'R', 0, 1, 0x78, 8, 1, 0x1b, 0, 0, 0, 0, 0, 0, 0
$(for name in own other assigned alias; do echo ".long 20, . - .Lcie, $(distance $name); .long 4, 0, 0"; done)
EOF
# SPARC's assembler cannot write a distance to a constant.
compile other.s <<<".globl other, code; other = 0x7000100; code: .long 0, 0; $(! on sparc64 sparc32 || echo "$own")"
compile main.c <<'EOF'
extern char code[];
const void *_Unwind_Find_FDE(void *address, void *bases[3]);
int main(void) { void *bases[3]; return !_Unwind_Find_FDE(code + 4, bases) || bases[2] != code + 4; }
EOF
$LD -r records.o -o joined.o
for records in records.o joined.o; do
    $CC -no-pie main.o $records other.o -Wl,--gc-sections,--defsym=assigned=0x7000200,--defsym=alias=code+4 -o prog
    $READELF --debug-dump=frames prog >frames
    for address in 7000000 7000100 7000200; do
        expect_match "FDE .*pc=0*$address\.\." cat frames
    done
    run ./prog
done
