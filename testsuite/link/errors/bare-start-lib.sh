# --start-lib may run to the end of the command line, but with nothing after it there is nothing to link.
gild_only
only_on x86_64
expect_error 'missing lib end' -- $LD --start-lib -o prog
