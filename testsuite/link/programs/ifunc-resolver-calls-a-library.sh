# The resolver of an IFUNC whose address is stored may call a library function.
only_on x86_64
unlike_gnu_ld 'it runs the resolver before the PLT is ready'
compile main.c -fPIE <<'EOF'
char *getenv(const char *);
static int seven(void) { return 7; }
static void *choose(void) { return getenv("NO_SUCH_VARIABLE") ? 0 : seven; }
static int chosen(void) __attribute__((ifunc("choose")));
int (*volatile pointer)(void) = chosen;
int main(void) { return pointer(); }
EOF
$CC -pie main.o -o prog
expect_status 7 run ./prog
