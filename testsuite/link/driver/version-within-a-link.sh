# --version prints and links nothing; -v prints and goes on, and still refuses unknown options.
empty_main
expect_match '^GNU ' $CC main.o -Wl,--version -o prog
test ! -e prog
expect_match '^GNU ' $CC main.o -Wl,-v -o prog
run ./prog
expect_match '^GNU ' $LD -v
expect_error --no-such-option -- $LD --no-such-option -v
