# A library that only a later pass over a group finds to be needed still has its place in the search order.
shared_library libfirst.so <<<'int helper(void) { return 0; } int value(void) { return 1; }'
shared_library libsecond.so <<<'int helper(void); int value(void) { return 2; } int relay(void) { return helper() + value(); }'
compile main.c <<<'int relay(void); int main(void) { return relay(); }'
$CC main.o -Wl,--as-needed,--start-group ./libfirst.so ./libsecond.so -Wl,--end-group -o prog
expect_status 1 run ./prog
