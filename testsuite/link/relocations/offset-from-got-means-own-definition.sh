# In a library, @GOTOFF reaches the library's own definition of an exported symbol, and no other.
only_on x86_64 i386
if on x86_64; then
    code='lea _GLOBAL_OFFSET_TABLE_(%rip), %rcx; movabs $value@GOTOFF, %rax; mov (%rcx,%rax), %eax'
else
    code='call 1f; 1: pop %ecx; add $_GLOBAL_OFFSET_TABLE_ + (. - 1b), %ecx; mov value@GOTOFF(%ecx), %eax'
fi
compile get.s <<<".globl get; .type get, @function; get: $code; ret"
shared_library libown.so get.o <<<'int value = 3;'
compile main.c -fPIC <<<'int get(void), value = 4; int main(void) { return get(); }'
$CC main.o ./libown.so -o prog
expect_status 3 run ./prog
expect_error GOTOFF value -- $CC -shared get.o -o libundefined.so
