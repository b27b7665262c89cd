# Objects from clang link through clang's driver, and its address-significance tables are dropped.
only_on x86_64
cat >main.c <<'EOF'
#include <stdio.h>
static __thread int calls = 2;
int main(void) { printf("%s %d\n", "clang", ++calls); }
EOF
clang -g -O1 -ffunction-sections -fdata-sections -faddrsig -c main.c
clang -B"$LINKER_DIR" -fuse-ld=gold main.o -Wl,--gc-sections -o prog
expect_output "clang 3" run ./prog
expect_no_match llvm_addrsig $READELF -S prog
