# With -x, -X and -S, -r still keeps the local symbols that relocations depend on.
compile a.c -g -O2 -fPIC <<'EOF'
int puts(const char *);
static __thread int calls;
__attribute__((noinline)) static int unneeded(void) { return ++calls; }
void say(void) { puts("first"); puts(unneeded() ? "second" : "third"); }
EOF
compile main.c -fPIC <<<'void say(void); int main(void) { say(); }'
for flag in -x -X -S; do
    $LD -r $flag a.o -o stripped.o
    $CC main.o stripped.o -o prog
    expect_output $'first\nsecond' run ./prog
done
expect_no_match debug_info $READELF -S stripped.o
