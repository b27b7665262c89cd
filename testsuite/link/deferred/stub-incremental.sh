# With --incremental the stub patches its program, and goes on watching the inputs that a patch did not read.
gild_only
only_on x86_64
define() { compile "$1.c" <<<"int $1(void) { return $2; }"; }
define first 10
define second 1
compile main.c <<<'int first(void), second(void); int main(void) { return first() + second(); }'
$CC main.o first.o second.o -Wl,--deferred,--incremental,--stats -o prog
expect_status 11 ./prog 2>/dev/null

expect_patch() {
    expect_status "$1" ./prog 2>messages
    expect_match 'incremental: updated' cat messages
    expect_status "$1" ./prog 2>messages
    expect_output '' cat messages
}
define first 20
expect_patch 21
define second 2
expect_patch 22

rm .prog.deferred/inputs
expect_status 22 ./prog 2>/dev/null
define first 30
expect_patch 32

# A function may vanish and come back, also while another is edited.
compile second.c <<<''
expect_status 134 ./prog 2>/dev/null
define first 40
expect_status 134 ./prog 2>messages
expect_match 'undefined function: second$' cat messages
define second 3
expect_status 43 ./prog 2>/dev/null
