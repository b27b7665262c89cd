# gdb follows call sites to find what a parameter was on entry, and the frames of tail calls. After
# --compact-debug-info that still works for calls of an inline function whose linked copy is another unit's.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
cat >inline.h <<'EOF'
#define APART __attribute__((noinline, used))
void stop(int);
extern volatile int sink;
APART inline void function(int x) { stop(0); sink = 1; }
extern "C" APART inline void c(int x) { stop(0); sink = 2; }
struct Class {
    APART Class(int x) { stop(0); sink = 3; }
    APART void member(int x) { stop(0); sink = 4; }
};
APART inline void tail(int x) { sink = x; stop(0); }
EOF
echo '#include "inline.h"' >first.cc
cat >main.cc <<'EOF'
#include "inline.h"
int main() { function(41); c(42); Class object(43); object.member(44); tail(45); return sink; }
EOF
echo 'volatile int sink; void stop(int) {}' >stop.cc
callers() {
    debug "$1" 'break stop' run 'frame 1' continue 'frame 1' continue 'frame 1' continue 'frame 1' continue 'frame 1' |
        grep '^#1'
}
for compiler in "$clang_compiler -gdwarf-5" "$gcc_compiler -gdwarf-4" "$gcc_compiler -gdwarf-5"; do
    $compiler -O2 -fno-exceptions first.cc main.cc stop.cc
    $CC first.o main.o stop.o -o full
    $CC first.o main.o stop.o -Wl,--compact-debug-info -o slim
    expect_output "$(callers full)" callers slim
    expect_match 'function \(x=x@entry=41\)' callers slim
done
expect_match 'member \(.*x=x@entry=44\)' callers slim
expect_match 'tail \(x=x@entry=45\)' callers slim
