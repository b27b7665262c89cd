# Compiled IR takes its files' place between the start files, so unwinding and constructors work in a static
# program; inline functions are shared with native objects.
echo 'inline int &counter() { static int count; return count; }' >shared.h
compile native.cc -O2 -include shared.h <<<'void fail() { throw ++counter(); }'
compile main.cc -O2 -flto -include shared.h <<'EOF'
void fail();
static int early = counter() += 40;
int main() { try { fail(); } catch (int n) { return n + (early == 40); } }
EOF
for mode in -pie -static; do
    $CXX $mode -O2 -flto main.o native.o -o prog
    expect_status 42 run ./prog
done
