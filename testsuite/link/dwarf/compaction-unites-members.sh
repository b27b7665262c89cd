# Each unit lists only the members of a class that it uses. --compact-debug-info makes one class that has them
# all. Types in functions and in anonymous namespaces stay apart, and so do equal types in different scopes.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
cat >tool.h <<'EOF'
struct Tool {
    int weight;
    template <class T> T convert() { return weight; }
    template <class F> int apply(F function) { return function(weight); }
    int outside();
};
struct Heavy : private Tool { using Tool::weight; };
#define PAIR struct Pair { int first; };
namespace left { PAIR } namespace right { PAIR }
namespace { struct Private { int field; }; }
EOF
cat >one.cc <<'EOF'
#include "tool.h"
int Tool::outside() { return convert<short>(); }
int one(Tool tool) { Heavy heavy; Private hidden = {}; left::Pair pair = {}; return tool.apply([](int x) { return x; }); }
EOF
cat >two.cc <<'EOF'
#include "tool.h"
int one(Tool);
int main() { Heavy heavy; Tool tool = { 5 }; Private hidden = {}; right::Pair pair = {}; return one(tool) - tool.convert<long>(); }
EOF
for compiler in "$gcc_compiler -gdwarf-5" "$gcc_compiler -gdwarf-4" "$clang_compiler -gdwarf-5"; do
    $compiler -fno-exceptions one.cc two.cc
    $CC one.o two.o -Wl,--compact-debug-info -o prog
    expect_sound_dwarf prog
    expect_equal "$(count_definitions prog Heavy)" 1
    expect_equal "$(count_definitions prog Tool) $(count_definitions prog Pair) $(count_definitions prog Private)" "1 2 2"
    debug prog 'info line Tool::outside' 'break one' run 'whatis pair' up 'whatis pair' 'print tool.outside()' \
        'ptype Tool' >answers
    for answer in '^Line 2 of "one.cc"' '= left::Pair' '= right::Pair' '^.1 = 5$'; do
        expect_match "$answer" cat answers
    done
    expect_equal "$(grep -c 'int outside(' answers) $(grep -c ' convert<' answers)" "1 2"
    expect_match 'int outside\(\);' ask_lldb prog 'type lookup Tool'
done
