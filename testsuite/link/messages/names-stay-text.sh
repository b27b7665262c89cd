# Control characters in the name of a symbol or file do not reach the terminal.
gild_only
bare_start
expect_error 'clear\?\[2J' -- $LD start.o --require-defined $'clear\e[2J'
expect_error 'absent\.o\?:' -- $LD start.o $'absent.o\r'
