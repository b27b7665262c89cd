# A load from the GOT becomes an addition, for a symbol before the GOT or after it, unless it can be preempted.
only_on sparc64 sparc32
shared_library lib.so -O2 <<'EOF'
__attribute__((visibility("hidden"))) const char constant = 1;
__attribute__((visibility("hidden"))) char zeroed[5000];
char exported = 2;
char *constant_address(void) { return (char *)&constant; }
char *zeroed_address(void) { return zeroed; }
char *exported_address(void) { return &exported; }
EOF
compile main.c <<'EOF'
char exported = 30, *constant_address(void), *zeroed_address(void), *exported_address(void);
int main(void) { return *constant_address() + ++*zeroed_address() + *exported_address(); }
EOF
$CC main.o ./lib.so -o prog
expect_status 32 run ./prog
expect_no_match '\sldx?\s' disassemble lib.so constant_address
expect_no_match '\sldx?\s' disassemble lib.so zeroed_address
expect_match '\sldx?\s' disassemble lib.so exported_address

# Strings after the first are a section and an addend, for which there can be no slot.
compile strings.c -O2 -fPIC <<<'int puts(const char *); int main(void) { puts("one"); puts("two"); }'
$CC strings.o -Wl,--no-relax -o prog
expect_output $'one\ntwo' run ./prog
