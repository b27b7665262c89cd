# --branch-to-branch skips the jumps that a branch leads to, but not one that the loader may redirect.
gild_only
only_on x86_64 i386 aarch64
jump=jmp call=call
! on aarch64 || jump=b call=bl
compile jumps.s <<END
.macro function name, destination
.section .text.\name, "ax"
.globl \name
.type \name, %function
\name: $jump \destination
.endm
function first, second
function second, value
function loop, other_loop
function other_loop, loop
END
compile main.c -fPIC -O0 <<<'int first(void); int value(void) { return 6; } int main(void) { return first(); }'
$CC main.o jumps.o -Wl,--branch-to-branch -o prog
expect_status 6 run ./prog
expect_match "$call.*<value>" disassemble prog main
$CC main.o jumps.o -o plain
expect_match "$call.*<first>" disassemble plain main
if ! on i386; then
    $CC -shared main.o jumps.o -Wl,--branch-to-branch -o library.so
    expect_match "$call.*<first@plt>" disassemble library.so main
fi

$CC main.o jumps.o -Wl,--optimize-bb-jumps -o prog
expect_status 6 run ./prog
expect_match nop disassemble prog first
expect_match "$jump.*<value>" disassemble prog second
