# A member whose archive comes before its user is placed after that user, and so before the objects that end
# a table, as crtn.o ends .init. What has won before it was linked stays the winner.
gild_only
entry() { echo "__attribute__((section(\"table\"), used)) const int $1 = $2;"; }
compile first.c -fPIC <<<"$(entry first 1)"
compile helper.c -fPIC <<<"$(entry of_helper 4) int helper(void) { return 0; }"
compile member.c -fPIC <<<"$(entry of_member 3) int helper(void); int member(void) { return helper(); }
    __attribute__((weak)) int choice(void) { return 1; }"
compile last.c -fPIC <<<"$(entry last 5) __attribute__((weak)) int choice(void) { return 2; }"
main="$(entry of_main 2)"'
#include <stdio.h>
extern const int __start_table[], __stop_table[];
int member(void), choice(void);
int main(void) {
    for (const int *entry = __start_table; entry < __stop_table; entry++)
        printf("%d", *entry);
    printf(" %d\n", choice());
    return member();
}'
compile main.c -fPIC <<<"$main"
$AR rc libhelper.a helper.o
$AR rc libmember.a member.o
for mode in "${ALL_MODES[@]}"; do
    $CC $mode libhelper.a libmember.a first.o main.o last.o -o prog
    expect_output '12345 2' run ./prog
done

compile main-ir.c -fPIC -flto <<<"$main"
$CC -flto libhelper.a libmember.a first.o main-ir.o last.o -o prog
expect_match '^12345 ' run ./prog

# An update takes the first weak definition by rank, so it cannot be trusted here.
$CC libhelper.a libmember.a first.o main.o last.o -Wl,--incremental,--stats -o prog 2>log
expect_match 'no state is kept: an archive serves' cat log
