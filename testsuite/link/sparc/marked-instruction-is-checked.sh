# A marker on another instruction than the psABI prescribes is an error, since the rewrite would change its meaning.
only_on sparc64 sparc32
unlike_gnu_ld 'it rewrites whatever it finds'
for instruction in 'ldub [%l7 + %g1], %g1, %gdop(value)' 'ldub [%l7 + %g1], %g1, %tie_ld(local)' \
    'sub %l7, %o0, %o0, %tgd_add(local)'; do
    compile marked.s -fPIC <<EOF
.globl _start
_start: $instruction
.data
value: .word 1
.section .tbss, "awT", @nobits
local: .zero 4
EOF
    expect_error 'not in the instruction sequence' -- $LD marked.o -o prog
done
