# An undefined reference is no error if only collected code makes it, and costs no import.
compile main.c -ffunction-sections <<'EOF'
int nowhere(void), getpid(void);
int dead(void) { return nowhere() + getpid(); }
int main(void) { return 0; }
EOF
expect_error nowhere undefined -- $CC main.o -o prog
$CC main.o -Wl,--gc-sections -o prog
run ./prog
expect_no_match getpid $READELF -r prog
