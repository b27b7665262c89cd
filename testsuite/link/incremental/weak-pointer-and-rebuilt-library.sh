# A pointer to an undefined weak symbol is left to the loader as soon as a library mentions that symbol.
gild_only
compile main.c -fno-pic <<'EOF'
extern int optional __attribute__((weak));
int *pointer = &optional, value(void);
int main(void) { return value() + (pointer ? *pointer : 0); }
EOF
link=(-no-pie main.o ./libvalue.so -o prog "-Wl,--allow-shlib-undefined")
shared_library libvalue.so <<<'int value(void) { return 1; }'
expect_full_link '' "${link[@]}"
shared_library libvalue.so <<<'extern int optional; int value(void) { return optional; }'
$CXX "${link[@]}" -Wl,--incremental
shared_library libvalue.so <<<'int optional = 5; int value(void) { return 1; }'
expect_status 6 run ./prog
