# A thread-local pointer's initial value is relocated before threads copy it.
compile main.c -fPIC <<<'int value = 42; __thread int *pointer = &value; int main(void) { return *pointer; }'
for mode in -pie -no-pie -static; do
    $CC $mode main.o -o prog
    expect_status 42 run ./prog
done
