# Objects from clang link, also through clang's driver, and its address-significance tables are dropped.
cat >main.c <<'EOF'
#include <stdio.h>
static __thread int calls = 2;
int main(void) { printf("%s %d\n", "clang", ++calls); }
EOF
for code in -fPIC -fPIE -fno-pie; do
    $CLANG $CLANG_TARGET -fintegrated-as $code -g -O1 -ffunction-sections -fdata-sections -faddrsig -c main.c
    $CC -no-pie main.o -Wl,--gc-sections -o prog
    expect_output "clang 3" run ./prog
    expect_no_match llvm_addrsig $READELF -S prog
done
if on x86_64; then
    clang -B"$LINKER_DIR" -fuse-ld=gold main.c -o prog
    expect_output "clang 3" run ./prog
fi
