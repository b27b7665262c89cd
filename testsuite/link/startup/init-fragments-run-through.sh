# Pieces of .init form one function, so the padding between them must be harmless to execute.
case $TARGET in
x86_64) code='movl $23, result(%rip)' ;;
i386) code='movl $23, result' ;;
aarch64) code='adrp x0, result; mov w1, 23; str w1, [x0, :lo12:result]' ;;
armhf) code='movw r0, :lower16:result; movt r0, :upper16:result; mov r1, #23; str r1, [r0]' ;;
riscv64) skip 'its C library does not run .init' ;;
sparc*) code='set result, %o0; mov 23, %o1; st %o1, [%o0]' ;;
esac
compile piece.s -fno-pie <<<".section .init,\"ax\"; .balign 64; $code"
compile main.c <<<'int result; int main(void) { return result; }'
$CC -no-pie main.o piece.o -o prog
expect_status 23 run ./prog
