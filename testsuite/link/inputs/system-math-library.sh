# The system's libm links in every mode, though it may be a script and is full of IFUNCs.
compile main.c -fPIC <<'EOF'
#include <math.h>
#include <stdio.h>
int main(int count, char **arguments) { printf("%.3f %.0f\n", sin(count), pow(count + 1, 10)); }
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -lm -o prog
    expect_output "0.841 1024" run ./prog
done
