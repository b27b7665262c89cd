# After --compact-debug-info, a static member has the value that it had in each unit, and is listed once.
source "${TEST_SCRIPT%/*}/common.bash"
only_on x86_64
cat >config.h <<'EOF'
struct Config { static const int limit = LIMIT; static constexpr double share = LIMIT / 4.0; int field; };
template <class T> struct Box { static const int size = sizeof(T); T item; };
void stop(int);
EOF
echo 'void one() { Config config = {}; Box<int> box = {}; stop(config.limit + config.share); }' >one.cc
echo 'void two() { Config config = {}; Box<int> box = {}; stop(config.limit + config.share + box.size); }' >two.cc
echo 'void one(), two(); void stop(int) {} int main() { one(); two(); }' >main.cc
for compiler in "$gcc_compiler -gdwarf-4" "$gcc_compiler -gdwarf-5" "$clang_compiler -gdwarf-5"; do
    $compiler -std=c++17 -include config.h -DLIMIT=1 one.cc main.cc
    $compiler -std=c++17 -include config.h -DLIMIT=2 two.cc
    $CC one.o two.o main.o -Wl,--compact-debug-info -o prog
    expect_sound_dwarf prog
    expect_equal "$(count_definitions prog Config) $(count_definitions prog 'Box<int>')" '2 1'
    debug prog 'break stop' run up 'print Config::limit' continue up 'print Config::limit' 'print box' >answers
    for answer in '^.1 = 1$' '^.2 = 2$' '^.3 = \{(static size = 4, item = 0|item = 0, static size = 4)\}$'; do
        expect_match "$answer" cat answers
    done
done
