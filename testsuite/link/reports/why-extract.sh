# --why-extract names who wanted each member, and for what, even if the link then fails.
gild_only
compile a.c <<<'int b(void); int a(void) { return b(); }'
for name in b forced for_library unused; do
    compile $name.c <<<"int $name(void) { return 0; }"
done
$AR rcs libparts.a a.o b.o forced.o for_library.o unused.o
shared_library libuser.so <<<'int for_library(void); int relay(void) { return for_library(); }'
compile main.c <<<'int a(void), relay(void); int main(void) { return a() + relay(); }'
$CC main.o ./libuser.so libparts.a -Wl,-u,forced,--why-extract=why -o prog
expect_output $'main.o\tlibparts.a(a.o)\ta
libparts.a(a.o)\tlibparts.a(b.o)\tb
<command line or script>\tlibparts.a(forced.o)\tforced
./libuser.so\tlibparts.a(for_library.o)\tfor_library' grep libparts why
expect_error relay $'^main.o\tlibparts.a\\(a.o\\)\ta$' -- $CC main.o libparts.a -Wl,--why-extract -o other
