# An exception unwinds through several objects, running destructors on its way.
compile thrower.cc -fPIC <<'EOF'
#include <stdio.h>
struct Guard { ~Guard() { printf("unwound "); } };
void thrower() { Guard guard; throw 43; }
EOF
compile main.cc -fPIC <<'EOF'
#include <stdio.h>
void thrower();
int main() { try { thrower(); } catch (int value) { printf("%d\n", value); } }
EOF
for mode in "${ALL_MODES[@]}" -static-libstdc++ "-static -Wl,--gc-sections"; do
    $CXX $mode main.o thrower.o -o prog
    expect_output "unwound 43" run ./prog
done
