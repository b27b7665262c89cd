# In a library, only the symbols of the --dynamic-list can be preempted; the rest are still exported.
echo '{ listed; };' >list
CC=$CC_AS_LD shared_library lib.so -Wl,--dynamic-list=list <<'EOF'
int listed(void) { return 1; }
int unlisted(void) { return 1; }
int report(void) { return 10 * listed() + unlisted(); }
EOF
compile main.c <<'EOF'
int report(void);
int listed(void) { return 2; }
int unlisted(void) { return 2; }
int main(void) { return report(); }
EOF
$CC_AS_LD main.o ./lib.so -o prog
expect_status 21 run ./prog
expect_output "listed report unlisted" exported_symbols lib.so
