# CIEs that differ only in their personality routine, which a relocation names, are not merged.
compile cleanup.c -fexceptions <<'EOF'
int cleanups;
static void clean(int *unused) { cleanups++; }
void through_c(void (*callee)(void)) { int guard __attribute__((cleanup(clean))) = 0; callee(); }
EOF
compile main.cc <<'EOF'
extern "C" { void through_c(void (*)()); extern int cleanups; }
int main() { try { through_c([] { throw 45; }); } catch (int value) { return value + cleanups; } }
EOF
$CXX cleanup.o main.o -o prog
expect_status 46 run ./prog
