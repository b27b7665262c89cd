# A member that nobody needs brings neither its constructor, its duplicates nor its undefined references.
compile needed.c <<<'int needed(void) { return 5; }'
compile idle.c <<'EOF'
int nowhere(void);
int main(void) { return 1; }
__attribute__((constructor)) static void start(void) { nowhere(); }
EOF
compile main.c <<<'int needed(void); int main(void) { return needed(); }'
$AR rcs lib.a idle.o needed.o
$CC main.o lib.a -o prog
expect_status 5 run ./prog
