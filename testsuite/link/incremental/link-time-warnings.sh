# An update warns of a name that comes with a warning, whether its use or the warning is the new thing.
gild_only
export CXX=$CC
printing_main
definer() { compile old.c -fPIC <<<"int old(void) { return 1; } ${1:-}"; }
user() { compile value.c -fPIC <<<"int old(void); int value(void) { return $1; }"; }
link() { $CC main.o value.o old.o -o prog -Wl,--incremental,--stats "$@" 2>messages; }
definer
user 'old()'
link
definer 'asm(".pushsection .gnu.warning.old; .string \"do not use\"; .popsection");'
link
expect_match '^incremental: updated' cat messages
expect_match 'value.o: do not use' cat messages
user 2
link
expect_no_match 'do not use' cat messages
user 'old()'
link
expect_match '^incremental: updated' cat messages
expect_match 'value.o: do not use' cat messages
user 2
link -Wl,--fatal-warnings
user 'old()'
expect_status 1 link -Wl,--fatal-warnings
