# Pending objects may hold IR, beside others that are worked on ahead.
gild_only
only_on x86_64
compile main.c -g -O2 -flto <<<'int plain(void); int main(void) { return plain(); } int from_ir(void) { return 4; }'
compile plain.c -g <<<'int from_ir(void); int plain(void) { return from_ir() + 1; }'
{ echo plain.o && wait_for_idle_link && echo main.o; } |
    $CC -O2 -flto -Wl,--ready-list=-,--start-pending,main.o,plain.o,--end-pending -o prog
expect_status 5 run ./prog
$CC -O2 -flto main.o plain.o -o ordinary
cmp ordinary prog
