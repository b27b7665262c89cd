# With gcc's LTO, names stand in one object and code in another. The index and the ODR check find both.
gild_only
only_on x86_64
cat >shape.h <<'EOF'
struct Shape { Shape(int); ~Shape(); int sides; };
EOF
compile shape.cc -O1 -g -flto <<'EOF'
#include "shape.h"
Shape::Shape(int count) : sides(count) {}
Shape::~Shape() {}
static __attribute__((noipa)) int halve(int x) { return x / 2; }
namespace space { __attribute__((noipa)) int twice(int x) { return halve(x) * 4; } }
EOF
compile main.cc -O1 -g -flto <<'EOF'
#include "shape.h"
namespace space { int twice(int); }
int main(int count, char **) { return space::twice(Shape(count).sides); }
EOF
$CXX -g -flto -flto-partition=max shape.o main.o -Wl,--gdb-index,--detect-odr-violations,--fatal-warnings -o prog
expect_match '\.gdb_index' $READELF -SW prog
expect_match 'space::twice\(int\)' debug prog 'print space::twice'
expect_match 'Breakpoint 1 at .*shape.cc, line 4' debug prog 'break halve'

compile one.cc -O2 -g -flto <<<'namespace space { inline int pick(int x) { return x; } } int one(int x) { return space::pick(x); }'
compile two.cc -O2 -g -flto <<<'namespace space { inline int pick(int x) { return -x; } } int one(int); int main(int x, char **) { return space::pick(x) + one(x); }'
expect_error 'space::pick' -- $CXX -O2 -g -flto one.o two.o -Wl,--detect-odr-violations,--fatal-warnings -o clash
