# A library whose one dynamic symbol is of no concern to a link may be its only input. Under UBSan, the empty
# array of symbols must not be indexed.
only_on sparc64
mkdir unmarked
compile register.s <<<'.register %g2, #scratch'
$GNU_LD -shared register.o -o unmarked/register.so
$LD -shared unmarked/register.so -o user.so
expect_equal unmarked/register.so "$(needed_libraries user.so)"
