# In a program the dynamic models need no call and no module id, whether the variable is its own or imported.
if on riscv64; then skip 'its psABI relaxes only descriptors, which riscv/types-beyond-gnu-ld tries'; fi
shared_library lib.so <<<'__thread int padding = 1, imported = 30;'
cat >access.c <<'EOF'
extern __thread int imported;
__thread int defined = 4;
static __thread int first = 1, second = 1;
int sum(void) { return imported + defined + ++first + ++second; }
EOF
compile main.c <<<'int sum(void); int main(void) { return sum(); }'
variants=(-O0 -O2)
if on x86_64 i386; then
    variants+=("-O2 -fno-plt" "-O2 -mtls-dialect=gnu2")
elif on armhf; then
    # Only descriptors mark their instructions.
    variants=("-O0 -mtls-dialect=gnu2" "-O2 -mtls-dialect=gnu2" "-O2 -marm -mtls-dialect=gnu2")
elif on aarch64; then
    variants+=("-O0 -mtls-dialect=trad" "-O2 -mtls-dialect=trad" "-O2 -mcmodel=tiny")
fi
for flags in "${variants[@]}"; do
    $CC -c -fPIC $flags access.c
    for mode in -pie -no-pie; do
        $CC $mode main.o access.o ./lib.so -o prog
        expect_status 38 run ./prog
        expect_no_match 'DTPMOD|DESC' $READELF -r prog
        expect_no_match '(call|bl).*(tls_get_addr|\*)|blr' disassemble prog sum
    done
done
