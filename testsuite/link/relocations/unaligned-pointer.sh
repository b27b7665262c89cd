# A pointer at an odd address is relocated, at link time or by the loader.
compile main.c -fPIC <<'EOF'
int value = 28;
struct __attribute__((packed)) { char tag; int *pointer; } record = { 1, &value };
int main(void) { return *record.pointer; }
EOF
for mode in -pie -no-pie; do
    $CC $mode main.o -o prog
    expect_status 28 run ./prog
done
