# The loader works out a distance in a library's writable data to a symbol that another library may replace.
compile distance.s <<<'.data; .globl distance; .type distance, @object; .size distance, 4; distance: .long value - .'
shared_library libown.so distance.o <<'EOF'
extern int distance;
int value = 3;
int get(void) { return *(int *)((char *)&distance + distance); }
EOF
shared_library libother.so <<<'int value = 4;'
compile main.c -fPIC <<<'int get(void); int main(void) { return get(); }'
$CC main.o ./libown.so -o prog
expect_status 3 run ./prog
$CC main.o -Wl,--no-as-needed ./libother.so ./libown.so -o prog
expect_status 4 run ./prog
