# Two of the linker's symbols in one of its sections are different targets, though neither has a value yet.
table=__rela_iplt
! on i386 armhf || table=__rel_iplt
compile main.c -O2 -fno-pie -ffunction-sections <<EOF
extern char ${table}_start[], ${table}_end[];
static int seven(void) { return 7; }
static void *resolve(void) { return seven; }
int function(void) __attribute__((ifunc("resolve")));
__attribute__((noipa)) char *start(void) { return ${table}_start; }
__attribute__((noipa)) char *end(void) { return ${table}_end; }
int main(void) { return start() < end() ? function() : 1; }
EOF
unlike_gnu_ld 'it does not fold'
$CC -static main.o -Wl,--icf=all -o prog
expect_status 7 run ./prog
