# Each of many imported functions and variables gets its own PLT entry or GOT slot.
printf 'int data_%d = %d; int function_%d(void) { return %d; }\n' {1..300}{,,,} | shared_library lib.so
{
    printf 'extern int data_%d, function_%d(void);\n' {1..300}{,}
    echo 'int main(void) {'
    printf 'if (data_%d != %d || function_%d() != %d) return 1;\n' {1..300}{,,,}
    echo 'return 0; }'
} | compile main.c -fPIC
for mode in -pie -no-pie; do
    $CC $mode main.o ./lib.so -o prog
    run ./prog
done
