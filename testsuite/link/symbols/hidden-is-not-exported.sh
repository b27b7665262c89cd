# The strictest visibility among a symbol's definition and references holds.
compile user.c -fPIC <<'EOF'
__attribute__((visibility("hidden"))) int hidden_by_user(void);
int hidden_by_definer(void);
int open(void) { return hidden_by_user() + hidden_by_definer(); }
EOF
shared_library lib.so user.o <<'EOF'
int hidden_by_user(void) { return 1; }
__attribute__((visibility("hidden"))) int hidden_by_definer(void) { return 2; }
__attribute__((visibility("internal"))) int internal(void) { return 4; }
EOF
expect_output open exported_symbols lib.so
expect_match ' t hidden_by_user$' $NM lib.so
expect_no_match hidden_by $READELF -r lib.so
