# A program runs with 72 MiB of code between callers and callees, from and to both instruction sets. An
# exception comes back the same way.
only_on armhf
for set in arm thumb; do
    compile near_$set.cc -O2 -fPIC -m$set <<EOF
int far_arm(int), far_thumb(int);
int back_$set(int value) { if (value < 0) throw value; return value + 1; }
int calls_$set(int value) { return far_arm(value) + far_thumb(value); }
int jumps_$set(int value) { return value & 1 ? far_arm(value) : far_thumb(value); }
EOF
    compile far_$set.cc -O2 -fPIC -m$set <<EOF
#include <stdlib.h>
int back_arm(int), back_thumb(int);
int far_$set(int value) { return back_arm(value) + back_thumb(atoi("0") + value); }
EOF
done
compile main.cc -fPIC <<'EOF'
#include <stdio.h>
int calls_arm(int), calls_thumb(int), jumps_arm(int), jumps_thumb(int);
int main()
{
    printf("%d %d %d %d", calls_arm(1), calls_thumb(2), jumps_arm(3) + jumps_arm(4), jumps_thumb(5) + jumps_thumb(6));
    try { calls_thumb(-7); } catch (int value) { printf(" %d\n", value); }
}
EOF
code_filler filler 12 12 12 12 12 12
for mode in -pie -static; do
    $CXX $mode main.o near_arm.o near_thumb.o filler.o far_arm.o far_thumb.o -o prog
    expect_that "$(symbol_address prog _Z7far_armi) - $(symbol_address prog _Z11calls_thumbi) > 72 << 20"
    expect_output '8 12 18 26 -7' run ./prog
    rm prog
done
