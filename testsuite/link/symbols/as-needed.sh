# --as-needed drops a library that is unused or only weakly used; --no-as-needed keeps it.
for name in used feeble idle forced; do
    shared_library lib$name.so <<<"int $name(void) { return 0; }"
done
compile main.c -fPIC <<'EOF'
int used(void), feeble(void) __attribute__((weak));
int main(void) { return used() + (feeble ? feeble() : 0); }
EOF
$CC main.o -L. -Wl,--as-needed -lused -lfeeble -Wl,--push-state,--no-as-needed -lforced \
    -Wl,--pop-state -lidle -o prog
expect_output "libused.so libforced.so" needed_libraries prog
LD_LIBRARY_PATH=. run ./prog
