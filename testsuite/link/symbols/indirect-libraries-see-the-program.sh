# A library that --as-needed leaves out, but another one loads, can still call into the program.
shared_library libinner.so -Wl,-soname,libinner.so <<<'int callback(void); int inner(void) { return callback(); }'
shared_library libouter.so -L. -linner -Wl,-rpath,. <<<'int inner(void); int outer(void) { return inner(); }'
compile main.c <<<'int outer(void); int callback(void) { return 7; } int main(void) { return outer(); }'
$CC main.o -L. -Wl,--as-needed,-rpath,. -louter -linner -o prog
expect_no_match libinner needed_libraries prog
expect_status 7 run ./prog
