# The relocations that once served -fvtable-gc change no bytes.
only_on x86_64 i386 sparc64 sparc32 # Later processors never had them.
compile table.s <<'EOF'
.data
.globl base, derived
base: .long 1, 2
derived: .long 3, 4
.vtable_inherit base, 0
.vtable_inherit derived, base
.vtable_entry derived, 8
EOF
compile main.c -fPIC <<<'extern int base[], derived[]; int main(void) { return base[0] + derived[0] + derived[1]; }'
$LD -r table.o -o joined.o
for table in table.o joined.o; do
    $CC main.o $table -Wl,--gc-sections -o prog
    expect_status 8 run ./prog
done
