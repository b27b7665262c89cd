# A weak reference finds what an indirect library defines, even from code for a fixed address.
echo 'V1 { global: *; };' >lower.map
shared_library liblower.so -Wl,--version-script=lower.map <<'EOF'
int count = 3;
extern int alias __attribute__((weak, alias("count")));
int lower(void) { return count; }
EOF
shared_library libupper.so -L. -llower <<<'int lower(void); int upper(void) { return lower(); }'
compile main.c -fno-pic <<'EOF'
int upper(void), lower(void) __attribute__((weak)), absent(void) __attribute__((weak));
extern int alias __attribute__((weak));
int main(void) { return !lower || !&alias || absent ? 1 : (alias++, lower() + upper()); }
EOF
$CC -no-pie main.o -L. -lupper -Wl,-rpath-link,. -o prog
LD_LIBRARY_PATH=. expect_status 8 run ./prog
expect_output libupper.so needed_libraries prog
$CC -no-pie -fno-pic -flto main.c -L. -Wl,--as-needed -lupper -llower -o prog
LD_LIBRARY_PATH=. expect_status 8 run ./prog
