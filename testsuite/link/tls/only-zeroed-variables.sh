# A block that is all .tbss works, and does not overlap the data that follows it.
compile main.c -fPIC <<'EOF'
#include <string.h>
__thread char buffer[70001];
int after = 41;
int main(void) {
    int first = buffer[0] + buffer[70000];
    memset(buffer, 0xff, sizeof buffer);
    return first + after;
}
EOF
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.o -o prog
    expect_status 41 run ./prog
done
