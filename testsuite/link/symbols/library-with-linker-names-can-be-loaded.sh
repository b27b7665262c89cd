# The loader ignores an export whose value is zero, so no name that the linker defines in a library may be one.
compile start.c -fPIC <<<'extern char __executable_start[] __attribute__((weak)); char *start = __executable_start;'
compile ends.c -fPIC <<'EOF'
extern char etext[], _etext[], edata[], _edata[], __bss_start[], end[], _end[];
char *ends[] = { etext, _etext, edata, _edata, __bss_start, end, _end };
EOF
$OBJCOPY -R .text start.o
$OBJCOPY -R .text ends.o
$CC -shared -nostdlib start.o ends.o -o lib.so
compile loader.c -fPIC <<<$'#include <dlfcn.h>\nint main(void) { return !dlopen("./lib.so", RTLD_NOW); }'
$CC loader.o -o loader
run ./loader

# __executable_start is the start of the program, for the library too.
compile main.c -fPIC <<'EOF'
extern char __executable_start[], __ehdr_start[], *start;
int main(void) {
    char *volatile own = __executable_start;
    return (own == __ehdr_start) + 2 * (start == own);
}
EOF
$CC -no-pie main.o ./lib.so -o prog
expect_status 3 run ./prog
