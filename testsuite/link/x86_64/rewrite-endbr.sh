# -z rewrite-endbr removes the landing pad of a function that is only called directly, and of no other.
gild_only
only_on x86_64 i386
compile main.cc -fcf-protection -ffunction-sections -fPIE <<'END'
struct Shape { virtual ~Shape(); };
Shape::~Shape() {}
extern "C" {
int direct() { return 1; }
int pointed() { return 2; }
int exported() { return 3; }
int chosen() { return 4; }
void *resolver() { return (void *)chosen; }
int indirect() __attribute__((ifunc("resolver")));
}
int (*pointer)() = pointed;
int main() { delete new Shape; return direct() + pointer() + exported() + indirect(); }
END
$CXX main.o -Wl,-z,rewrite-endbr,--export-dynamic-symbol=exported -o prog
expect_status 10 run ./prog
$OBJDUMP -d prog >listing
start_of() { grep -A1 "<$1>:" listing; }
expect_match nop start_of direct
for name in pointed exported chosen '\(resolver\|indirect\)' main _ZN5ShapeD0Ev; do
    expect_match endbr start_of "$name"
done
