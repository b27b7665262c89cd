# An --as-needed library stays when the compiler drops its only strong use, so a weak one still finds it.
only_on x86_64
shared_library libhook.so <<<'int anchor(void) { return 0; } int hook(void) { return 7; }'
compile main.c -O2 -flto <<'END'
int anchor(void);
__attribute__((weak)) int hook(void);
int unused(void) { return anchor(); }
int main(void) { return hook ? hook() : 1; }
END
$CC -O2 -flto main.o -Wl,--as-needed ./libhook.so -o prog
expect_status 7 run ./prog
