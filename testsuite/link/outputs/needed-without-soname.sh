# A library without a soname is recorded as it was named, but without the directory that -L supplied.
# Naming it twice records it once.
mkdir lib
shared_library lib/libplain.so <<<'int plain(void) { return 0; }'
compile main.c <<<'int plain(void); int main(void) { return plain(); }'
$CC main.o -Llib -Wl,--no-as-needed -lplain -lplain -o searched
expect_output libplain.so needed_libraries searched
$CC main.o lib/libplain.so -o named
expect_output lib/libplain.so needed_libraries named
