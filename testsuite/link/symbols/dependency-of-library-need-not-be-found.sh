# A library's own dependencies need not be findable at link time, as with gold.
unlike_gnu_ld "GNU ld wants -rpath-link"
mkdir private
shared_library private/libinner.so <<<'int inner(void) { return 25; }'
shared_library libouter.so -Lprivate -linner <<<'int inner(void); int outer(void) { return inner(); }'
compile main.c <<<'int outer(void); int main(void) { return outer(); }'
$CC main.o ./libouter.so -o prog
LD_LIBRARY_PATH=private expect_status 25 run ./prog
