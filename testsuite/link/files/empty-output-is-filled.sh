# An output that exists and is empty, as from mkstemp, is filled: its maker reads it through an open
# descriptor, and others still cannot.
bare_start
umask 022
$LD start.o -o expected
(umask 077 && touch prog map)
exec 7<prog 8<map
expect_error absent -- $LD start.o --require-defined=absent -o prog
[[ ! -s prog ]]
$LD start.o -o prog -Map=map
cmp expected - <&7
expect_match '\.text' cat <&8
[[ -x prog ]]
expect_that "(0$(stat -c %a prog) & 066) == 0"

# Empty files that only share their storage stay apart.
gild_only
touch empty
ln empty twin
$LD start.o -o twin
[[ ! -s empty ]]
