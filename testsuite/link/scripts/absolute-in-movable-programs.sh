# ABSOLUTE makes a number of an address, so it does not move with a position-independent program.
# shellcheck source=/dev/null
source "${TEST_SCRIPT%/*}/common.bash"
if on sparc64 sparc32; then
    unlike_gnu_ld "it moves numbers on SPARC"
fi
compile main.c -fPIC <<'END'
#include <stdio.h>
extern char moving[], fixed[], __ehdr_start[] __attribute__((visibility("hidden")));
char *volatile table[] = { moving, fixed, __ehdr_start };
int main(void) { printf("%d", (size_t)(table[0] - table[2]) == (size_t)table[1]); }
END
echo 'SECTIONS { .mine : { moving = .; fixed = ABSOLUTE(.); LONG(0) } } INSERT BEFORE .data;' >script.ld
$CC -pie main.o -T script.ld -o prog
expect_output 1 run ./prog
