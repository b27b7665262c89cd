# The separate debug file keeps the program headers, as one from objcopy --only-keep-debug does, because
# valgrind, dwz and elfutils need them.
gild_only
compile main.c -g -fPIC <<'END'
#include <stdlib.h>
struct pair { int first, second; };
__thread int initialised = 1, zeroed;
int main(void) { volatile struct pair *pair = malloc(4); return pair->second & zeroed; }
END
segment_addresses() {
    $READELF -l "$1" | awk '$2 ~ /^0x/ { print $1, $3, $4, $6 }'
}
for mode in "${ALL_MODES[@]}" -shared; do
    $CC $mode main.o -Wl,--build-id,--separate-debug-file -o prog
    expect_equal "$(segment_addresses prog.dbg)" "$(segment_addresses prog)"
    expect_match "$(build_id prog)" eu-readelf --notes prog.dbg
    # eu-unstrip fails on a static PIE from any linker.
    if [[ $mode != *-static-pie ]]; then
        eu-unstrip prog prog.dbg -o whole
        expect_match 'main.c:4' $ADDR2LINE -e whole "$(printf %x "$(symbol_address whole main)")"
    fi
    cp prog.dbg copy.dbg
    dwz copy.dbg 2>messages || expect_match 'not beneficial' cat messages
    if on x86_64 && [[ $mode == *-pie && $mode != *-static* ]]; then
        valgrind -q ./prog 2>messages
        expect_match 'main \(main.c:4\)' cat messages
    fi
done
