# With GNU ld's own default scripts, a C++ library and programs of every kind link and run, and have RELRO.
source "${TEST_SCRIPT%/*}/common.bash"
compile library.cc -fPIC <<'EOF'
#include <stdexcept>
thread_local int calls = 3;
int attempt() { throw std::runtime_error(calls++ == 3 ? "thrown" : "wrong"); }
EOF
compile main.cc -fPIC -g <<'EOF'
#include <cstdio>
#include <exception>
int attempt();
thread_local long zero;
struct Announcer { Announcer(const char *text) { std::printf("%s ", text); } };
Announcer late("late"), early __attribute__((init_priority(200))) ("early");
extern const char *const constant = "relocated";
int main() { try { attempt(); } catch (std::exception &error) { std::printf("%s %ld", error.what(), zero); } }
EOF
script_for() {
    $GNU_LD --verbose "$@" | sed -n '/^=====/,/^=====/{/^=====/d;p}' >default.ld
}
script_for -shared
$CXX -shared library.o -T default.ld -o library.so
for mode in "${ALL_MODES[@]}"; do
    if [[ $mode == *pie && $mode != *no-pie ]]; then script_for -pie; else script_for; fi
    [[ $mode == *static* ]] && library=library.o || library=./library.so
    $CXX $mode main.o $library -T default.ld -Wl,-z,relro -o prog
    expect_output 'early late thrown 0' run ./prog
    expect_equal R "$(segment_flags prog GNU_RELRO "$(symbol_address prog constant)")"
done
