# A weak pointer in a fixed program's data finds a library that is loaded only because another needs it.
shared_library libinner.so <<<'int value = 5;'
shared_library libouter.so -Wl,--no-as-needed ./libinner.so <<<'int outer(void) { return 1; }'
compile main.c -fPIE <<'EOF'
extern int value __attribute__((weak));
int *pointer = &value, outer(void);
int main(void) { return pointer == &value ? *pointer + outer() : 0; }
EOF
$CC -no-pie main.o -Wl,--as-needed ./libinner.so ./libouter.so -o prog
expect_status 6 run ./prog
