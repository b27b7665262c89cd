# valgrind on a stub either checks the real program or fails. It never passes a heap overflow in silence.
gild_only
only_on x86_64
[[ $($NM "$LINKER") != *__[at]san_init* ]] || skip 'valgrind cannot run a sanitized linker'
compile bug.c -g <<'END'
#include <stdlib.h>
int main(void) { char *bytes = malloc(1); bytes[5] = 0; return getenv("GILD_STUB_STARTED_UNDER_VALGRIND") != NULL; }
END
$CC bug.o -Wl,--deferred -o bug
expect_status 127 valgrind -q --error-exitcode=9 ./bug 2>messages
expect_match 'valgrind would not check the program' cat messages
expect_status 9 valgrind -q --error-exitcode=9 "$($LINKER --link-deferred bug)"
valgrind -q --trace-children=yes ./bug 2>messages
expect_match 'main \(bug.c:2\)' cat messages
