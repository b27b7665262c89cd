# A function is looked up at its first call, but at start-up under -z now.
shared_library lib.so <<<'int kept(int value) { return value + 1; } int removed(void) { return 0; }'
compile main.c <<'EOF'
int kept(int), removed(void);
int main(int count, char **arguments) { return count > 5 ? removed() : kept(kept(27)); }
EOF
for mode in -pie -no-pie; do
    $CC $mode main.o ./lib.so -Wl,-z,lazy -o lazy$mode
    $CC $mode main.o ./lib.so -Wl,-z,now -o eager$mode
    expect_status 29 run ./eager$mode
done
shared_library lib.so <<<'int kept(int value) { return value + 1; }'
for mode in -pie -no-pie; do
    expect_status 29 run ./lazy$mode
    expect_status 127 run ./eager$mode
done
