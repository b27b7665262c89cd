# A name that the linker provides is not lacking, so it fetches no archive member or library from before its user.
compile early.c -fPIC <<'EOF'
char end, provided;
static int item __attribute__((used, section("items")));
extern int __start_items[];
int *first_item(void) { return __start_items; }
EOF
$AR rcs libearly.a early.o
$CC -shared early.o -o libearly.so
compile main.c -fPIC <<'EOF'
static int item __attribute__((used, section("items"))) = 7;
extern int __start_items[];
extern char end, provided;
int main(void) { return &end != &provided ? __start_items[0] : 0; }
EOF
echo 'PROVIDE(provided = main);' >provide.ld
$CC libearly.a -Wl,--as-needed ./libearly.so main.o provide.ld -o prog
expect_status 7 run ./prog
expect_no_match libearly needed_libraries prog
expect_no_match first_item $NM prog
