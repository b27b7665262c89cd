# A shared library exports its functions and data, and users record its soname rather than its file name.
shared_library libcount.so -Wl,-soname,libcount.so.3 <<'EOF'
int total = 10;
static int step = 5;
int advance(void) { return total += step; }
EOF
ln -s libcount.so libcount.so.3
expect_output "advance total" exported_symbols libcount.so
expect_no_match 'INTERP|TEXTREL' $READELF -ld libcount.so
echo 'extern int total; int advance(void); int main(void) { advance(); return total; }' >main.c
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.c -L. -lcount -o prog
    expect_output libcount.so.3 needed_libraries prog
    LD_LIBRARY_PATH=. expect_status 15 run ./prog
done
