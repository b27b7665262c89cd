# Pieces of .init form one function, so the padding between them must be harmless to execute.
only_on x86_64
compile piece.s <<<'.section .init,"ax"; .balign 64; movl $23, result(%rip)'
compile main.c <<<'int result; int main(void) { return result; }'
$CC main.o piece.o -o prog
expect_status 23 run ./prog
