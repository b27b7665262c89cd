# --warn-ifunc-textrel warns only if the output has both.
gild_only
compile ifunc.c -fPIC <<<'static void *choose(void) { return 0; }
static int value(void) __attribute__((ifunc("choose"))); int use(void) { return value(); }'
compile text.s <<<'.section .rodata; .balign 8; here: .dc.a here'
link() { $LD -shared -z notext --warn-ifunc-textrel --fatal-warnings --no-warn-rwx-segments "$@"; }
link ifunc.o -o ifunc.so
link text.o -o text.so
expect_error 'text relocations and IFUNCs' -- link ifunc.o text.o -o both.so
