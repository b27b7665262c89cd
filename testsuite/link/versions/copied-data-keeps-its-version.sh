# A program's copy of a versioned variable asks for that version.
echo 'V1 { }; V2 { } V1;' >map
shared_library lib.so -Wl,--version-script=map <<'EOF'
__attribute__((symver("level@V1"))) int old_level = 1;
__attribute__((symver("level@@V2"))) int new_level = 2;
EOF
compile main.c -fno-pie <<<'extern int level; int main(void) { return level; }'
$CC -no-pie main.o ./lib.so -o prog
expect_status 2 run ./prog
expect_match 'COPY .* level@+V2' $READELF -r prog
