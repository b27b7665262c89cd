# An output that cannot be created is an error that names it.
bare_start
expect_error absent/prog -- $LD start.o -o absent/prog
mkdir folder
expect_error folder -- $LD start.o -o folder
