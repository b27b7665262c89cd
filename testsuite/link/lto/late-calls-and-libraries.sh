# A call that the compiler makes up passes over IR members, and compiled IR takes no library out of turn.
only_on x86_64
compile own.c -O2 -flto <<<'int __popcountdi2(long bits) { return 9; }'
gcc-ar rc own.a own.o
compile count.c -O2 -flto <<<'int main(int count, char **arguments) { return __builtin_popcountl(count * 7); }'
$CC -O2 count.o own.a -o prog
expect_status 3 run ./prog
for n in 1 2; do
    shared_library lib$n.so <<<"int value(void) { return $n; }"
done
compile first.c -flto <<<'int unrelated;'
compile main.c -flto <<<'int value(void); int main(void) { return value(); }'
$CC_AS_LD -flto first.o -Wl,--as-needed ./lib1.so main.o ./lib2.so -o prog
expect_status 2 run ./prog
