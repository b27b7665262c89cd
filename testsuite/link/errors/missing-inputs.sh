# A file, library or script that is not there is named in the error.
bare_start
expect_error absent.o -- $LD start.o absent.o -o prog
expect_error 'cannot find -labsent' -- $LD start.o -labsent -o prog
expect_error absent.map -- $LD -shared start.o --version-script=absent.map -o prog
expect_error 'no input' -- $LD -o prog
