# An update keeps the exception index in order and adds thunks, also when a function changes its instruction set.
only_on armhf
gild_only
compile main.cc -O2 -fPIC <<'EOF'
#include <stdio.h>
int edited(int);
extern "C" char __exidx_start[], __exidx_end[];
__attribute__((noipa)) int jumps(int value) { return edited(value); }
__attribute__((noipa)) int thumb_thrower(int value) { throw value; }
int main()
{
    try { jumps(1); } catch (int value) { printf("%d %d\n", value, int(__exidx_end - __exidx_start)); }
}
EOF
step=0
for flags in -mthumb -marm "-marm -O0" "-mthumb -O0"; do
    step=$((step + 1))
    {
        echo 'int thumb_thrower(int); struct guard { ~guard() { asm volatile(""); } };'
        for ((i = 0; i < step * 3; i++)); do
            echo "int spare$i(int value) { guard g; return thumb_thrower(value + $i); }"
        done
        echo "int edited(int value) { return thumb_thrower(value + $step); }"
    } | compile edited.cc -O2 -fPIC -ffunction-sections $flags
    if ((step == 1)); then
        $CXX main.o edited.o -Wl,--incremental -o prog
    else
        expect_update main.o edited.o -o prog
    fi
    expect_output "$((step + 1)) $(section_size prog .ARM.exidx)" run ./prog
    expect_match "EXIDX( +0x[0-9a-f]+){3} 0x0*$(printf %x "$(section_size prog .ARM.exidx)") " $READELF -l prog
    $READELF -u prog | sed -nE 's/^(0x[0-9a-f]+)[^:]*:.*/\1/p' | xargs printf '%d\n' | sort -c -n
done
