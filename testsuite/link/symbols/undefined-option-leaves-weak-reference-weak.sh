# -u searches archives for a name. If none has it, a weak reference is still null, and the program loads.
unlike_gnu_ld 'it reports the reference as undefined'
compile main.c -fPIC <<<'int hook(void) __attribute__((weak)); int main(void) { return hook ? hook() : 7; }'
for kind in -pie -no-pie; do
    $CC main.o $kind -Wl,-u,hook -o prog
    expect_status 7 run ./prog
done
