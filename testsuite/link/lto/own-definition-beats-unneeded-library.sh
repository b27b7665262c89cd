# A call that the compiler makes up reaches the program's definition, not that of an --as-needed library.
only_on x86_64
shared_library libother.so <<<'__int128 __divti3(__int128 a, __int128 b) { return 1; }'
compile own.c -O2 -flto <<<'__int128 __divti3(__int128 a, __int128 b) { return 42; }'
compile main.c -O2 -flto <<<'volatile __int128 a = 6, b = 3; int main(void) { return a / b; }'
$CC -flto main.o own.o -Wl,--as-needed ./libother.so -o prog
expect_status 42 run ./prog
