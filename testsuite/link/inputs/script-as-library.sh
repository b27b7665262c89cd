# A text file in a library's place names the real inputs: by path, by bare name along -L, or with -l.
mkdir lib
compile one.c <<<'int two(void); int one(void) { return two() + 1; }'
compile two.c <<<'int two(void) { return 2; }'
$AR rcs lib/libone.a one.o
$AR rcs lib/libtwo.a two.o
shared_library lib/libfour.so.1 -Wl,-soname,libfour.so.1 <<<'int four(void) { return 4; }'
shared_library lib/libidle.so -Wl,-soname,libidle.so <<<'int idle(void) { return 0; }'
cat >lib/libfront.so <<EOF
/* Stands in for a shared library. */
GROUP ( $PWD/lib/libtwo.a -lone AS_NEEDED ( -lidle ) )
INPUT(libfour.so.1)
EOF
compile main.c <<<'int one(void), four(void); int main(void) { return one() + four(); }'
$CC main.o -Llib -Wl,--no-as-needed,-rpath,lib -lfront -o prog
expect_status 7 run ./prog
expect_output libfour.so.1 needed_libraries prog
