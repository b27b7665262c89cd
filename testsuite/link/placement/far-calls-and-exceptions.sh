# Calls, tail calls and exceptions cross 300 MiB of code, in both directions and to the PLT.
only_on aarch64
unlike_gnu_ld "GNU ld 2.40 fails on large static programs"
compile near.cc -O2 -fPIC -ffunction-sections <<'EOF'
#include <cstdio>
#include <stdexcept>
int far(int), same(int), twin(int);
int back(int n) { return n + 1; }
int tail(int n) { return far(n); }
int main() {
    try {
        std::printf("%d %d ", tail(40), same(1) + twin(1));
        far(-1);
    } catch (const std::exception &e) {
        std::puts(e.what());
    }
}
EOF
compile far.cc -O2 -fPIC -ffunction-sections <<'EOF'
#include <stdexcept>
int back(int);
int same(int n) { return back(n) * 3; }
int twin(int n) { return back(n) * 3; }
int far(int n) {
    if (n < 0)
        throw std::runtime_error("caught");
    return back(n) + 1;
}
EOF
code_filler filler 100 100 100
for options in -pie -no-pie -static -static-pie "-pie -Wl,--icf=all,--gc-sections,-z,pack-relative-relocs"; do
    $CXX $options near.o filler.o far.o -o prog
    expect_that "$(symbol_address prog _Z3fari) - $(symbol_address prog _Z4taili) > 300 << 20"
    expect_output "42 12 caught" run ./prog
done

$CXX -shared near.o filler.o far.o -o libfar.so
$CXX -L. -lfar -Wl,-rpath,"$PWD" -o prog
expect_output "42 12 caught" run ./prog

# A kept relocation still names the destination, and the reports show the thunks.
$CXX near.o filler.o far.o -Wl,--emit-relocs,-Map,map,--size-map=sizes.html -o prog
expect_output "42 12 caught" run ./prog
expect_match 'R_AARCH64_JUMP26 .* _Z3fari \+ 0$' $READELF -r prog
expect_match '<_Z3fari\.thunk>' disassemble prog _Z4taili
expect_match 'far\(int\) \[clone \.thunk\]' cat map
expect_match '12,"far\(int\) \[clone \.thunk\]"' cat sizes.html
