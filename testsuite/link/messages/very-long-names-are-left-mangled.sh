# No use of the demangler runs out of stack on a name that is very long or very deeply nested.
only_on x86_64
gild_only
repeat() { head -c 400000 /dev/zero | tr '\0' "$1"; }
echo '{ global: extern "C++" { A::*; }; extern "Java" { A.*; }; };' >versions
for name in "_ZN1AI$(repeat i)EC2Ev" "_ZN1AC2E$(repeat P)i" "_D1a$(repeat P)i" "_RINvC1a1b$(repeat P)hE"; do
    printf '.section .text.a,"ax"\n.globl %s\n.type %s,@function\n%s: ret\n' "$name" "$name" "$name" | compile defines.s
    printf '.globl _start\n_start: call %s\nlea %s(%%rip), %%rax\n' "$name" "$name" | compile uses.s
    $LD uses.o defines.o --icf=safe --version-script=versions -Map=map --size-map=sizes -o prog
    expect_error 'undefined symbol' -- $LD uses.o -o undefined
    expect_error 'duplicate symbol' -- $LD uses.o defines.o defines.o -o twice
    $LD uses.o --unresolved-symbols=trap -o trapped 2>warnings
done
