# Control-flow integrity checks exist only in a fat object's IR, so a bad call traps only if the IR is linked.
only_on x86_64
echo 'int wrong(long x) { return 0; } int (*volatile call)(void) = (void *)wrong; int main(void) { return call(); }' >main.c
checks='-O1 -flto -fsanitize=cfi-icall -fno-sanitize-ignorelist'
# clang 19 cannot make such an object itself.
clang-19 $checks -c main.c -o main.bc
clang-19 -O1 -c main.c
$OBJCOPY --add-section .llvm.lto=main.bc --set-section-flags .llvm.lto=exclude,readonly main.o
$AR rc lib.a main.o
clang-19 $checks --ld-path="$LINKER_DIR/ld" lib.a -o prog
expect_status 132 run ./prog
