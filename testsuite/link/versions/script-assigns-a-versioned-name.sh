# An assignment to "name@VERSION" or "name@@VERSION" defines that version of the name, as .symver does.
echo 'V1 { global: get; }; V2 { global: get; inner; local: *; } V1;' >versions
compile bodies.c -fPIC <<<'int old(void) { return 1; } int new(void) { return 2; }'
compile inner.c -fPIC <<'EOF'
int first(void), second(void), get(void);
__asm__(".symver first, get@V1; .symver second, get@V2");
int inner(void) { return 100 * first() + 10 * second() + get(); }
EOF
compile main.c -fPIC <<'EOF'
#include <stdio.h>
int first(void), get(void), inner(void);
__asm__(".symver first, get@V1");
int main(void) { printf("%d %d %d\n", first(), get(), inner()); }
EOF
check() {
    $CC -shared "$@" inner.o -Wl,--version-script=versions -o lib.so
    expect_match 'FUNC +GLOBAL .* [0-9]+ get@V1$' $READELF --dyn-syms lib.so
    expect_match 'FUNC +GLOBAL .* [0-9]+ get@@V2$' $READELF --dyn-syms lib.so
    $CC main.o ./lib.so -o prog
    expect_output '1 2 122' run ./prog
}

echo '"get@V1" = old;' >old.lds
compile default.c -fPIC <<<'int current(void) { return 2; } __asm__(".symver current, get@@V2");'
check bodies.o default.o old.lds
echo '"get@V3" = old;' >unknown.lds
expect_error 'get@V3' -- $CC -shared bodies.o unknown.lds -Wl,--version-script=versions -o unknown.so

unlike_gnu_ld 'it does not tie the uses of a name to an assigned default version'
echo '"get@@V2" = new;' >new.lds
check bodies.o old.lds new.lds
check bodies.o '-Wl,--defsym="get@V1"=old,--defsym="get@@V2"=new'
echo 'PROVIDE("get@V1" = old);' >provide.lds
check bodies.o provide.lds new.lds
$LD -r bodies.o old.lds new.lds -o partial.o
check partial.o

# A plain assignment keeps the version of the definition that it replaces.
compile replaced.c -fPIC <<<'int current(void) { return 9; } __asm__(".symver current, get@@V2");'
check bodies.o replaced.o old.lds -Wl,--defsym=get=new
