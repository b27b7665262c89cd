# No fixed distance leads from a PIE or library to an undefined weak symbol. Code that takes its address gets
# null all the same, code that tests it first links, and a distance in data is refused.
only_on x86_64 i386 sparc64 sparc32 # See aarch64/undefined-weak-symbols.sh.
unlike_gnu_ld "it refuses such code or gives it the load address"
compile table.s <<<'.weak missing; .hidden missing; .section .rodata; .long missing - .'
empty_main
expect_error missing weak -- $CC -pie main.o table.o -o prog
expect_error missing weak -- $CC -shared table.o -o lib.so
$CC -no-pie main.o table.o -o prog
on x86_64 i386 || exit 0

if on x86_64; then
    take() { echo "lea $1(%rip), %rax"; }
    add='add absent(%rip), %eax'
    result=%rax
else
    take() { echo "call 1f; 1: pop %ecx; add \$_GLOBAL_OFFSET_TABLE_ + (. - 1b), %ecx; lea $1@GOTOFF(%ecx), %eax"; }
    add='add absent@GOTOFF(%ecx), %eax'
    result=%eax
fi
compile uses.s <<EOF
.weak absent, late
.hidden absent
.globl use_absent, use_late
use_absent: $(take absent)
test $result, $result
jz 2f
$add
call absent
2: ret
use_late: $(take late)
test $result, $result
jz 2f
.byte 0xe9
.long late - . - 4
2: ret
EOF
compile main.c -fPIC <<<'int use_absent(void), use_late(void); int main(void) { return use_absent() + use_late(); }'
shared_library libplugin.so </dev/null
$CC -pie main.o uses.o -Wl,--no-as-needed ./libplugin.so -o prog
run ./prog
$CC -static-pie main.o uses.o -o static
run ./static
$CC -shared uses.o -o libuses.so
$CC main.o ./libuses.so -Wl,--no-as-needed ./libplugin.so -o user
run ./user
shared_library libplugin.so <<<'int late(void) { return 5; }'
expect_status 5 run ./prog
expect_status 5 run ./user
