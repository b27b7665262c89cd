# A collected function's range must not look like the end of its unit's list.
only_on riscv64
unlike_gnu_ld 'it writes two zeros'
compile main.c -g -ffunction-sections <<'EOF'
int puts(const char *);
int unused(void) { return puts("unused") + 1; }
int main(void) { return puts("used") < 0; }
EOF
$CC main.o -Wl,--gc-sections -o prog
expect_match 'main\.c:3' eu-addr2line -e prog "$(printf '%#x' "$(symbol_address prog main)")"
