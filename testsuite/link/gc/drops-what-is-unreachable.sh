# --gc-sections drops unreachable code and data, cycles too, and keeps all that main leads to.
compile main.c -ffunction-sections -fdata-sections <<'EOF'
int live_data = 48, dead_data = 1, dead_zeroed;
__thread int dead_tls = 1;
int live_leaf(void) { return live_data; }
int (*live_pointer)(void) = live_leaf;
int dead_pong(void);
int dead_ping(void) { return dead_pong() + dead_data + dead_zeroed + dead_tls; }
int dead_pong(void) { return dead_ping(); }
int main(void) { return live_pointer(); }
EOF
for mode in -pie -no-pie -static; do
    $CC $mode main.o -Wl,--gc-sections -o prog
    expect_status 48 run ./prog
    expect_no_match ' dead_' $NM prog
done
$CC main.o -Wl,--gc-sections,--no-gc-sections -o whole
expect_match ' dead_ping$' $NM whole
expect_match 'dead_ping.*main.o|main.o.*dead_ping' $CC main.o -Wl,--gc-sections,--print-gc-sections -o prog
