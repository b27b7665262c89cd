# What a library exports is kept, and so is what a program exports to its libraries or by -E.
echo '{ global: relay; spare; local: *; };' >map
shared_library lib.so -ffunction-sections -Wl,--gc-sections,--version-script=map <<'EOF'
int callback(void);
int relay(void) { return callback(); }
void spare(void) {}
void made_local(void) {}
EOF
expect_output "relay spare" exported_symbols lib.so
expect_no_match made_local $NM lib.so
compile main.c -ffunction-sections <<'EOF'
int relay(void);
int callback(void) { return 49; }
void for_plugins(void) {}
int main(void) { return relay(); }
EOF
$CC main.o ./lib.so -Wl,--gc-sections -o prog
expect_status 49 run ./prog
expect_no_match for_plugins $NM prog
$CC main.o ./lib.so -Wl,--gc-sections,-E -o exporting
expect_match ' T for_plugins$' $NM -D exporting
