# Only the loader knows the size of what a library leaves undefined, even where code asks for it.
only_on x86_64 i386
on i386 || unlike_gnu_ld "it fails to write the library"
compile size.s <<<'.globl size; .type size, @function; size: mov $table@SIZE, %eax; ret'
$CC -shared size.o -o libsize.so
compile main.c -fPIC <<<'char table[40] = { 1 }; int size(void); int main(void) { return size(); }'
$CC main.o ./libsize.so -o prog
expect_status 40 run ./prog
