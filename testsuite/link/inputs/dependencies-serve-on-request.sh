# With --copy-dt-needed-entries, a library that another one needs can define symbols, and is then needed too.
mkdir deep
shared_library deep/libinner.so -Wl,-soname,libinner.so <<<'int inner(void) { return 3; }'
shared_library libouter.so -Wl,--no-as-needed -Ldeep -linner <<<'int outer(void) { return 4; }'
compile main.c <<<'int inner(void), outer(void); int main(void) { return inner() + outer(); }'
expect_error inner -- $CC main.o ./libouter.so -Wl,-rpath-link,deep
$CC main.o -Wl,--copy-dt-needed-entries ./libouter.so -Wl,-rpath,deep -o prog
expect_match libinner.so needed_libraries prog
expect_status 7 run ./prog
