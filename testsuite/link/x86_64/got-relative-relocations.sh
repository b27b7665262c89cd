# The relocations that count from the GOT, or to it, all lead to the same variable or function.
only_on x86_64
compile routes.s <<'EOF'
.macro route name
    .globl \name
    \name: lea _GLOBAL_OFFSET_TABLE_(%rip), %rcx
.endm
route by_got32
    mov variable@GOT(%rcx), %rax
    ret
route by_got64
    movabs $variable@GOT, %rax
    mov (%rcx,%rax), %rax
    ret
route by_gotoff64
    movabs $variable@GOTOFF, %rax
    add %rcx, %rax
    ret
route by_gotpc64
1:  lea 1b(%rip), %rcx
    movabs $_GLOBAL_OFFSET_TABLE_ - 1b, %rax
    mov variable@GOT(%rcx,%rax), %rax
    ret
route by_gotpcrel64
    lea 1f(%rip), %rax
    add (%rax), %rax
    mov (%rax), %rax
    ret
1:  .quad variable@GOTPCREL
route by_pltoff64
    movabs $address@PLTOFF, %rax
    add %rcx, %rax
    jmp *%rax
route by_gotplt64
    movabs $address@GOTPLT, %rax
    jmp *(%rcx,%rax)
EOF
shared_library lib.so <<<'extern int variable; int *address(void) { return &variable; }'
compile main.c <<'EOF'
#include <assert.h>
#define CHECK(route) int *route(void); assert(route() == &variable)
int variable;
int main(void) {
    CHECK(by_got32);
    CHECK(by_got64);
    CHECK(by_gotoff64);
    CHECK(by_gotpc64);
    CHECK(by_gotpcrel64);
    CHECK(by_pltoff64);
    CHECK(by_gotplt64);
}
EOF
for mode in -pie -no-pie; do
    $CC $mode main.o routes.o ./lib.so -o prog
    run ./prog
done
