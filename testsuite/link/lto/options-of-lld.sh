# lld's options for LTO reach LLVM's plugin, and no other.
only_on x86_64
gild_only
echo 'int part(void) { return 8; }' >part.c
echo 'int part(void); int main(void) { return part(); }' >main.c
clang -c -O2 -flto=thin part.c main.c
link() { clang -B"$LINKER_DIR" -fuse-ld=gold -O2 -flto=thin main.o part.o "$@"; }
link -Wl,--thinlto-cache-dir=cache,--thinlto-cache-policy=cache_size=10%,--thinlto-jobs=1,--lto-O3 -o prog
expect_status 8 run ./prog
expect_match llvmcache- ls cache
expect_no_match 'call.*<part>' $OBJDUMP -d prog
for option in --lto-O0 -mllvm,-import-instr-limit=0; do
    link -Wl,$option -o prog
    expect_match '(call|jmp).*<part>' $OBJDUMP -d prog
done
link -Wl,--thinlto-index-only=modules,--thinlto-emit-imports-files -o unlinked
expect_match part.o cat main.o.imports modules

$CC -flto part.c main.c -Wl,--lto-O3,--thinlto-jobs=2,-mllvm,-anything -o prog
expect_status 8 run ./prog
