# A reference to name@VERSION binds to the library that the loader searches first, even if --as-needed adds it late.
gild_only
echo 'OLD { global: which; };' >versions
shared_library libone.so -Wl,--version-script=versions <<<'int which(void) { return 1; } int only_one;'
shared_library libtwo.so -Wl,--version-script=versions <<<'int which(void) { return 2; }'
compile main.c -fPIC <<'EOF'
extern int only_one, former(void);
asm(".symver former, which@OLD");
int main(void) { return former() + only_one; }
EOF
$CC -Wl,--as-needed ./libone.so main.o -Wl,--no-as-needed ./libtwo.so -o prog
expect_status 1 run ./prog
expect_match 'File: .*libone' $READELF --version-info prog
expect_no_match 'File: .*libtwo' $READELF --version-info prog
