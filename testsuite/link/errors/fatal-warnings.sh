# A missing entry symbol is a warning, which --fatal-warnings turns into an error.
bare_start
expect_match 'warning.*absent' $LD start.o -e absent -o warned
expect_error absent -- $LD start.o -e absent --fatal-warnings -o prog
