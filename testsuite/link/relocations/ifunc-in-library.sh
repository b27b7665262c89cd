# A library's IFUNCs work, exported or local, and a resolver may read relocated data.
shared_library lib.so <<'EOF'
static int thirty(void) { return 30; }
static int two(void) { return 2; }
static void *volatile choices[] = { thirty, two };
static void *choose_exported(void) { return choices[0]; }
static void *choose_local(void) { return choices[1]; }
int exported(void) __attribute__((ifunc("choose_exported")));
static int local(void) __attribute__((ifunc("choose_local")));
int relay(void) { return local(); }
EOF
echo 'int exported(void), relay(void); int main(void) { return exported() + relay(); }' >main.c
for mode in "${DYNAMIC_MODES[@]}" -Wl,-z,now; do
    $CC $mode main.c ./lib.so -o prog
    expect_status 32 run ./prog
done
