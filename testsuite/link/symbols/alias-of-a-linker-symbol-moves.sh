# --defsym may rename a symbol that the linker provides, and that is an address in every kind of program.
unlike_gnu_ld 'on x86, its program finds that the addresses differ'
compile main.c -fPIC <<'EOF'
extern char heap[], _end[], first[], __start_table[];
int entry __attribute__((section("table"))) = 1;
char *volatile pointers[] = { heap, first };
int main(void) { return pointers[0] != _end || pointers[1] != __start_table; }
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -Wl,--defsym=heap=_end,--defsym=first=__start_table -o prog
    run ./prog
done
