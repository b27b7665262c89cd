# --as-needed keeps a library that only another library uses, unless that other library already names
# it in DT_NEEDED. A library nobody uses is dropped.
shared_library libloose.so -Wl,-soname,libloose.so <<<'int loose(void) { return 5; }'
shared_library liblisted.so -Wl,-soname,liblisted.so <<<'int listed(void) { return 30; }'
shared_library libidle.so -Wl,-soname,libidle.so <<<'int idle(void) { return 0; }'
shared_library libtop.so -L. -llisted -Wl,-soname,libtop.so <<'EOF'
int loose(void), listed(void);
int top(void) { return loose() + listed(); }
EOF
compile main.c <<<'int top(void); int main(void) { return top(); }'
$CC main.o -L. -Wl,-rpath-link,. -Wl,--as-needed -ltop -lidle -llisted -lloose -o prog
LD_LIBRARY_PATH=. expect_status 35 run ./prog
expect_output "libtop.so libloose.so" needed_libraries prog
