# A GNU unique symbol keeps its binding, so that libraries opened with RTLD_LOCAL still share it.
compile plugin.cc -fPIC <<'EOF'
inline int &calls() { static int count; return count; }
extern "C" int next() { return ++calls(); }
EOF
$CC -shared plugin.o -o one.so
$CC -shared plugin.o -o two.so
expect_match 'UNIQUE .* _ZZ5callsvE5count$' $READELF --dyn-syms one.so
compile main.c <<'EOF'
#include <dlfcn.h>
static int call(const char *path) { return ((int (*)(void))dlsym(dlopen(path, RTLD_NOW), "next"))(); }
int main(void) { call("./one.so"); return call("./two.so"); }
EOF
$CC main.o -o prog
expect_status 2 run ./prog
