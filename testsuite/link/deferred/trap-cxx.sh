# A mangled name shows a function that nothing calls directly, as in a vtable. The message is demangled.
gild_only
cat >main.cc <<'END'
struct Left { virtual int key(); virtual int area(int, const char *) const; };
struct Right { virtual int other() = 0; };
struct Both : Left, Right { int key() override; int other() override; };
int Left::key() { return 1; }
int Both::key() { return 2; }
namespace deep { template <class T> T convert(T); }
long (*volatile pointer)(long) = deep::convert<long>;
int main(int, char **words)
{
    Both both;
    Left *volatile left = &both;
    Right *volatile right = &both;
    char which = *words[1];
    return which == 'a' ? left->area(1, "") : which == 'o' ? right->other() : which == 'p' ? pointer(1) : left->key();
}
END
expect_trap() {
    expect_status 134 run ./prog "$1" 2>messages
    expect_output "gild: call to undefined function: $2" head -1 messages
}
for mode in "${ALL_MODES[@]}"; do
    $CXX $mode -fno-rtti -fno-exceptions main.cc -Wl,--unresolved-symbols=trap -nodefaultlibs \
        -Wl,--start-group -lc -lgcc -lgcc_eh -Wl,--end-group -o prog
    expect_status 2 run ./prog key
    expect_trap area 'Left::area(int, char const*) const'
    expect_trap other 'non-virtual thunk to Both::other()'
    expect_trap pointer 'long deep::convert<long>(long)'
done
