# A member that is pulled in only by a call that the compiler makes up still shares definitions with the IR:
# an inline function's static, a function that overrides its own weak one, and one that it refers to weakly.
only_on x86_64
unlike_gnu_ld "it lets the compiler make them private"
calls='inline int &calls() { static int n; return n; }'
cat >helper.cc <<EOF
$calls
__attribute__((weak)) int hook() { return 0; }
__attribute__((weak)) int optional();
extern "C" int __popcountdi2(unsigned long) { calls() += 10; return hook() + (optional ? optional() : 0); }
EOF
compile main.cc -O1 -flto <<EOF
$calls
int hook() { return 20; }
int optional() { return 100; }
volatile unsigned long bits = 7;
int main() {
    calls() += 1;
    volatile int n = __builtin_popcountl(bits);
    return n + *(volatile int *)&calls();
}
EOF
for flags in -fno-lto '-flto -ffat-lto-objects'; do
    $CXX -c -O1 $flags helper.cc
    rm -f libhelper.a
    $AR rc libhelper.a helper.o
    $CXX -O1 -flto main.o libhelper.a -o prog
    expect_status 131 run ./prog
done
