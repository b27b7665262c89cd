# An unknown option, a bad value and a missing argument are errors, since builds probe by trial links.
bare_start
expect_error --no-such-option 'unknown option' -- $LD start.o --no-such-option -o prog
expect_error nonsense -- $LD start.o --hash-style=nonsense -o prog
expect_error elf_nonsense -- $LD -m elf_nonsense start.o -o prog
expect_error soname -- $LD start.o -o prog -soname
