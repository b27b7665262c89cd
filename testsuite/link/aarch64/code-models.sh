# Code of the tiny, small and large models reaches its own and a library's functions and variables.
only_on aarch64
shared_library lib.so <<<'int imported = 20; int function(void) { return 100; }'
cat >main.c <<'EOF'
extern int imported, function(void), absent __attribute__((weak));
extern long other;
static volatile short own[3] = { 0, 0, 3 };
int (*volatile pointer)(void);
int main(void) { pointer = function; return imported + pointer() + own[2] + other + (&absent != 0); }
EOF
compile other.c -fPIC <<<'long other = 4;'
for flags in "-mcmodel=tiny -fPIC -pie" "-mcmodel=tiny -fno-pie -no-pie" "-fpic -pie" "-fPIC -fno-plt -pie" \
    "-mcmodel=large -fno-pie -no-pie"; do
    $CC -O2 $flags main.c other.o ./lib.so -o prog
    expect_status 127 run ./prog
done

# clang builds each address of the large model from four halfwords, which only a fixed program can hold.
clang $CLANG_TARGET -c -O2 -mcmodel=large -fno-pie main.c
$CC -no-pie main.o other.o ./lib.so -o prog
expect_status 127 run ./prog
expect_error MOVW_UABS -fPIC -- $CC -shared main.o -o refused.so
