# An FDE may describe a function of another object, and lives as long as that does.
needs_eh_frame
compile code.s <<'EOF'
.globl used, unused
.section .text.used,"ax",@progbits
used: nop
.section .text.unused,"ax",@progbits
unused: nop
EOF
distance='\function - .'
! on sparc64 sparc32 || distance='%r_disp32(\function)'
compile records.s <<EOF
.section .eh_frame,"a",@progbits
.Lcie: .long 20, 0
.byte 1, 'z', 'R', 0, 1, 0x78, 8, 1, 0x1b, 0, 0, 0, 0, 0, 0, 0
.irp function, used, unused
.long 20, . - .Lcie, $distance, 1, 0, 0
.endr
EOF
compile main.c -fPIC <<'EOF'
extern char used[];
const void *_Unwind_Find_FDE(void *address, void *bases[3]);
int main(void) { void *bases[3]; return !_Unwind_Find_FDE(used, bases) || bases[2] != used; }
EOF
$LD -r records.o -o joined.o
for records in records.o joined.o; do
    $CC main.o $records code.o -Wl,--gc-sections -o prog
    run ./prog
done
