# Descriptors and calls without a PLT are relaxed in static programs, which have no loader to serve them.
only_on x86_64 i386
cat >main.c <<'EOF'
__thread int global = 30;
static __thread int first = 4, second = 4;
int main(void) { return global + ++first + ++second; }
EOF
for flags in -mtls-dialect=gnu2 -fno-plt; do
    $CC -c -O2 -fPIC $flags main.c
    for mode in "${STATIC_MODES[@]}"; do
        $CC $mode main.o -o prog
        expect_status 40 run ./prog
    done
done
