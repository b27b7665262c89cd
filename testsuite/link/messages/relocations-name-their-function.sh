# A relocation that cannot be applied is shown with its function or variable, and its source line.
gild_only
only_on x86_64
compile code.c -g -fno-pic <<<$'extern char far[];\nchar *_start(void)\n{\n    return far;\n}'
expect_error 'out of range' 'code.c:4: in function _start: error: relocation overflow' -- \
    $LD code.o --defsym=far=0x100000000 -o prog
expect_error R_X86_64_32 'code.c:4: in function _start$' 'hint: recompile' -- $LD -shared code.o -o lib.so
compile data.s <<<'.data; .globl _start; _start: .quad 0; .long far; .size _start, 12'
expect_error 'out of range' '^  in variable _start' -- $LD data.o --defsym=far=0x100000000 -o prog
