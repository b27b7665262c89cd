# A program records the version it was linked with, and keeps it when the library gains a newer one.
echo 'V1 { global: value; local: *; };' >map
shared_library lib.so -Wl,--version-script=map <<<'int value(void) { return 1; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
$CC main.o ./lib.so -o old
echo 'V2 { value; } V1;' >>map
shared_library lib.so -Wl,--version-script=map <<'EOF'
__attribute__((symver("value@V1"))) int old_value(void) { return 1; }
__attribute__((symver("value@@V2"))) int new_value(void) { return 2; }
EOF
$CC main.o ./lib.so -o new
expect_status 1 run ./old
expect_status 2 run ./new
