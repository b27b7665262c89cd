# A load from the GOT of a symbol that cannot be preempted needs no slot, however its two halves are arranged.
# If one load of a symbol must keep the slot, its ADRP may be shared, so all do.
only_on aarch64
unlike_gnu_ld 'it relaxes none, and takes a local label for the start of its section'
compile loads.s <<'EOF'
.globl adjacent, shared_page, into_vector, of_label
.type adjacent, @function
adjacent: adrp x0, :got:near; ldr x0, [x0, :got_lo12:near]; ret
.size adjacent, . - adjacent
shared_page: adrp x1, :got:far; mov x3, x1; ldr x2, [x1, :got_lo12:far]; b rest
into_vector: adrp x1, :got:kept; ldr x2, [x1, :got_lo12:kept]; ldr d0, [x1, :got_lo12:kept]
fmov x0, d0; cmp x0, x2; csel x0, x0, xzr, eq; ret
// To the assembler both labels are .data plus an offset, and the first needs a slot.
of_label: ldr x0, :got:first_label; adrp x0, :got:label; ldr x0, [x0, :got_lo12:label]; ret
.section .text.unlikely,"ax"
rest: ldr x0, [x3, :got_lo12:far]; cmp x0, x2; csel x0, x0, xzr, eq; ret
.data
.globl near, kept, far
first_label:
near: .long 1
kept: .long 2
label: .long 4
.bss
.skip 0x200000
far: .long 0
EOF
compile main.c -fPIC <<'EOF'
int *adjacent(void), *shared_page(void), *into_vector(void), *of_label(void);
int main(void) { *shared_page() = 8; return *adjacent() + *shared_page() + *into_vector() + *of_label(); }
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o loads.o -o prog
    expect_status 15 run ./prog
    expect_no_match ldr disassemble prog adjacent
done

# No slot holds a symbol plus an addend, which is what the assembler makes of the label.
expect_error 'R_AARCH64_ADR_GOT_PAGE' addend -- $CC main.o loads.o -Wl,--no-relax -o refused

# A tag in an address, and a section at an address of the user's, are out of ADRP's reach.
compile tagged.s <<<'.data; plain: .long 0; .globl value; value = plain + (0x2a << 56)'
compile apart.s <<<'.section .apart,"aw"; .globl value; value: .long 0'
compile main.c -fPIC <<<'extern int value; int main(void) { return (unsigned long)&value >> SHIFT; }' -DSHIFT=56
$CC -no-pie main.o tagged.o -o prog
expect_status 42 run ./prog
$CC -c -fPIC -DSHIFT=32 main.c
$CC -no-pie main.o apart.o -Wl,--section-start=.apart=0x700000000 -o prog
expect_status 7 run ./prog
