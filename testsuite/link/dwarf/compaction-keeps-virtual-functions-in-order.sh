# lldb finds a virtual function's slot by counting those that its class lists. So after --compact-debug-info a
# class must list each one once, and in the same order.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
cat >base.h <<'EOF'
typedef int number;
struct Base {
    virtual int one();
    virtual int two();
    virtual int three(number);
    virtual int four();
    static int count;
    int last = 9;
};
EOF
# This unit only declares the class, and spells one parameter differently.
cat >first.cc <<'EOF'
#include "base.h"
int Base::count = 8;
int Base::two() { return 2; }
int Base::three(int) { return 3; }
EOF
# Nothing refers to the declaration of `unused`, whose parameter cannot leave the unit.
cat >second.cc <<'EOF'
#include "base.h"
int Base::one() { return 1; }
int Base::four() { return 4; }
struct Derived : Base { virtual int five() { return 5; } };
namespace { struct Private; }
struct Abstract { virtual int unused(Private *) = 0; virtual int six() { return 6; } virtual int seven() { return 7; } };
struct Concrete : Abstract { int unused(Private *) { return 0; } };
Derived *derived;
Abstract *abstract;
int stop() { return Base::count - 8; }
int main() { derived = new Derived; abstract = new Concrete; return stop(); }
EOF
for compiler in "$gcc_compiler" "$clang_compiler"; do
    $compiler -g -fno-exceptions -fno-rtti first.cc second.cc
    $CXX first.o second.o -Wl,--compact-debug-info -o prog
    expect_sound_dwarf prog
    ask_lldb prog 'settings set target.disable-aslr false' 'breakpoint set -n stop' run \
        'p derived->one()' 'p derived->two()' 'p derived->three(0)' 'p derived->four()' 'p derived->five()' \
        'p abstract->six()' >answers
    expect_equal "$(sed -n 's/^(int) //p' answers | tr -d '\n')" 123456
done
expect_match 'static count = 8, last = 9' debug prog 'break stop' run 'print *(Base *)derived'
