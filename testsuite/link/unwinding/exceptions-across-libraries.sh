# An exception of a library's class passes through another library and is caught by its base class.
cat >error.h <<'EOF'
struct Error { virtual int code() const { return 1; } };
struct Special : Error { int code() const override; };
void thrower(), relay(int *cleanups);
EOF
compile thrower.cc -fPIC -include error.h <<'EOF'
int Special::code() const { return 40; }
void thrower() { throw Special(); }
EOF
compile relay.cc -fPIC -include error.h <<'EOF'
struct Guard { int *cleanups; ~Guard() { *cleanups += 4; } };
void relay(int *cleanups) { Guard guard{ cleanups }; thrower(); }
EOF
$CXX -shared thrower.o -o libthrower.so
$CXX -shared relay.o ./libthrower.so -o librelay.so
cat >main.cc <<'EOF'
#include "error.h"
int main() {
    int cleanups = 0;
    try { relay(&cleanups); } catch (const Error &error) { return error.code() + cleanups; }
}
EOF
for mode in "${DYNAMIC_MODES[@]}"; do
    $CXX $mode main.cc ./librelay.so ./libthrower.so -o prog
    expect_status 44 run ./prog
done
