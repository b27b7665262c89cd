# An inline function passes to the next object that has it, and exceptions cross old and new code.
gild_only
cat >common.h <<'EOF'
template <int N> __attribute__((noinline)) int count() { static int calls; return N + ++calls; }
int edited(int);
EOF
compile main.cc -fPIC -g <<'EOF'
#include "common.h"
#include <cstdio>
int main() {
    try {
        int first = count<10>();
        std::printf("%d %d\n", first, edited(0));
        edited(1);
    } catch (int thrown) {
        std::printf("caught %d\n", thrown);
    }
}
EOF
version() {
    compile edited.cc -fPIC -g <<<"#include \"common.h\"
        int edited(int fails) { $1 }"
}
for mode in "${ALL_MODES[@]}"; do
    version 'if (fails) throw 1; return count<10>();'
    expect_full_link '' $mode edited.o main.o -o prog
    expect_output $'11 12\ncaught 1' run ./prog

    version 'try { if (fails) throw 2; } catch (int x) { throw x + count<20>(); } return 0;'
    expect_update $mode edited.o main.o -o prog
    expect_output $'11 0\ncaught 23' run ./prog

    version 'if (fails) throw count<10>(); return count<10>();'
    expect_update $mode edited.o main.o -o prog
    expect_output $'11 12\ncaught 13' run ./prog
    expect_no_match 'readelf:' $READELF --debug-dump=info,rawline,aranges,frames prog
done
