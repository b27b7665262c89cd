# GCC's LTO takes IR and native members from one archive by need, optimizes across them and drops the unused.
compile used.c -O2 -flto <<<'int native(int); int used(int x) { return native(x) + 1; } int spare(void) { return 9; }'
compile unused.c -O2 -flto <<<'int missing(void); int unused(void) { return missing(); }'
compile native.c -O2 -fPIC <<<'int back(int); int native(int x) { return back(x) * 2; }'
compile main.c -O2 -flto <<'EOF'
int used(int);
int back(int x) { return x + 10; }
int main(int count, char **arguments) { volatile unsigned long long big = 1ULL << 40; return used(count) + big / (big + count); }
EOF
$AR rcs --plugin "$($CC -print-file-name=liblto_plugin.so)" lib.a unused.o native.o used.o
for mode in "${ALL_MODES[@]}"; do
    $CC $mode -O2 -flto main.o lib.a -o prog
    expect_status 23 run ./prog
    expect_no_match ' (spare|unused|used)$' $NM prog
done
