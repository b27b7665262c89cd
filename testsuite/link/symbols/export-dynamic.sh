# A program exports what its libraries use or also define; with -E, all that is not hidden.
shared_library lib.so <<<'int callback(void); int twin; int relay(void) { return callback(); }'
compile main.c <<'EOF'
int relay(void), twin, spare;
__attribute__((visibility("hidden"))) int secret;
int callback(void) { return 0; }
int main(void) { return relay(); }
EOF
$CC main.o ./lib.so -o prog
expect_match ' callback$' $NM -D prog
expect_match ' twin$' $NM -D prog
expect_no_match ' (spare|main|secret)$' $NM -D prog
$CC main.o ./lib.so -Wl,-E -o all
expect_match ' spare$' $NM -D all
expect_no_match ' secret$' $NM -D all
$CC main.o ./lib.so -Wl,--export-dynamic-symbol=spare -o one
expect_match ' spare$' $NM -D one
expect_no_match ' main$' $NM -D one
