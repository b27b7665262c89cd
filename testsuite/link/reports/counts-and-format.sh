# gold's --print-symbol-counts and --print-output-format.
gild_only
compile main.c <<<'int member(void); __attribute__((weak)) int beaten; int main(void) { return member(); }'
compile member.c <<<'int beaten = 1; int member(void) { return 0; }'
compile spare.c <<<'static int nothing;'
$AR rcs libparts.a member.o spare.o
$CC main.o libparts.a -Wl,--print-symbol-counts=counts,--print-output-format -o prog >format
read -r _ _ defined used < <(grep ' main.o' counts)
expect_that "$used == $defined - 1 && $defined > 1"
expect_match '^archive libparts.a 2 1$' cat counts
expect_match '^symbols libparts.a\(member.o\) [23] 2$' cat counts
expect_match "file format $(cat format)$" $OBJDUMP -f prog
expect_output "$(cat format)" $LD --print-output-format
