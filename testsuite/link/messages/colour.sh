# Colour follows the terminal, NO_COLOR and --color-diagnostics, and changes no word.
gild_only
compile main.c <<<'int putz(char *); int main(void) { return putz(""); }'
escape=$'\033'
expect_status 1 $CC main.o -o prog 2>plain
expect_no_match "$escape" cat plain
expect_status 1 $CC main.o -Wl,--color-diagnostics -o prog 2>coloured
expect_match "$escape.*error" cat coloured
expect_match "$escape.*hint" cat coloured
expect_equal "$(cat plain)" "$(sed "s/$escape\[[0-9;]*m//g" coloured)"

on_terminal() {
    expect_status 1 script -qec "$*" /dev/null </dev/null
}
expect_match "$escape" on_terminal NO_COLOR= $LD main.o
expect_no_match "$escape" on_terminal NO_COLOR=1 $LD main.o
expect_no_match "$escape" on_terminal $LD main.o --color-diagnostics=never
