# One header under different paths, compilers and levels is one definition; private things and C are exempt.
source "${TEST_SCRIPT%/*}/common.bash"
mkdir include sub copy
cat >include/shared.h <<'EOF'
struct Base { virtual int kind() { return 1; } virtual ~Base() {} };
struct Empty {};
struct Far { Far(); ~Far(); int value; };
template <class T, int N> struct Ring : virtual Base, Empty {
    T items[N];
    unsigned long used : 7, full : 1;
    unsigned whole : 32;
    union { float real; void *link; };
    int Base::*field;
    enum { small, large } size;
    static const int capacity = N;
    static int instances;
    T
    front() const;
};
template <class T, int N> int Ring<T, N>::instances;
template <class T, int N> T Ring<T, N>::
front() const { return items[0]; }
template <class T> struct Holder { T held; struct Inner { T again; } inner; };
template <auto V> struct Constant { decltype(V) value = V; };
struct Near : Far {};
inline int counter;
inline int use() { Ring<short, 3> ring{}; Near near; return ring.front() + ring.instances + counter + near.value; }
EOF
ln -s include alias
cp include/shared.h copy/renamed.h
cat >unit.cc <<'EOF'
#include HEADER
namespace { struct Secret { TYPE value; int get() { return value; } }; }
static int helper()
{
    struct Local { TYPE value; } local = {};
    auto closure = [value = TYPE()] { return value; };
    Holder<Local> holder = {};
    Holder<Holder<Local>> nested = {};
    Holder<decltype(closure)> closures = { closure, { closure } };
    return local.value + holder.held.value + nested.held.held.value + closures.held();
}
int NAME() { Holder<Secret> secret = {}; Constant<(TYPE)1> one; return use() + helper() + secret.held.get() + one.value; }
EOF
$gcc_compiler -std=c++17 -gdwarf-4 -O0 -DHEADER='"include/shared.h"' -DTYPE=char -DNAME=a unit.cc -o a.o
$gcc_compiler -std=c++17 -gdwarf-5 -O2 -DHEADER='"sub/../alias/shared.h"' -DTYPE=int -DNAME=b unit.cc -o b.o
$gcc_compiler -std=c++17 -gdwarf-2 -O0 -DHEADER='"copy/renamed.h"' -DTYPE=short -DNAME=c unit.cc -o c.o
$clang_compiler -std=c++17 -gdwarf-5 -O0 -DHEADER="\"$PWD/alias/shared.h\"" -DTYPE=short -DNAME=d unit.cc -o d.o
$clang_compiler -std=c++17 -gdwarf-4 -O2 -DHEADER='"./include/shared.h"' -DTYPE=char -DNAME=e unit.cc -o e.o
$clang_compiler -std=c++17 -g -fdebug-types-section -DHEADER='"include/shared.h"' -DTYPE=int -DNAME=f unit.cc -o f.o
compile far.cc -g -fPIC <<<'#include "include/shared.h"
Far::Far() : value(0) {} Far::~Far() {}'
compile one.c -g -fPIC -fcommon <<<'struct S { int x; } s; int tentative[2]; __attribute__((weak)) int w(void) { return 1; }'
compile two.c -g -fPIC -fcommon <<<'struct S { char y; } t; int tentative[4]; __attribute__((weak)) int w(void) { return 2; }'
compile default.cc -g -fPIC <<<'__attribute__((weak)) int hook() { return 1; }'
compile replacement.cc -g -fPIC <<<'int hook() { return 2; }'
expect_output "" check_odr ./*.o
# Without the sources, as on a machine that only links.
rm -r include alias
expect_output "" check_odr a.o b.o d.o e.o f.o
# The silence means something: one member more is noticed among the same objects.
sed 's/struct Empty {};/struct Empty { int extra; };/' copy/renamed.h >copy/edited.h
$gcc_compiler -std=c++17 -g -DHEADER='"copy/edited.h"' -DTYPE=int -DNAME=g unit.cc -o g.o
expect_match "class 'Empty' defined with different layouts" check_odr ./*.o
