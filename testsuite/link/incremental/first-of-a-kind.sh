# A small program's first exception table, thread-local variable or list of ranges needs no full link.
gild_only
compile main.cc -g -fPIC <<'EOF'
#include <cstdio>
#include <cstdlib>
int value();
int main() { std::printf("%d\n", value()); delete new int; }
EOF
compile value.cc -g -fPIC <<<'int value() { return 1; }'
expect_full_link '' main.o value.o -o prog
compile value.cc -g -fPIC <<'EOF'
thread_local int set = 2, zero;
template <class T> T twice(T x) { return x + x; }
int value() { try { throw twice(set) + zero; } catch (int thrown) { return thrown; } }
EOF
expect_update main.o value.o -o prog
expect_output 4 run ./prog
