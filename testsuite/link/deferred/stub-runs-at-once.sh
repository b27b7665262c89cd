# Runs that start together share one link, and a new link leaves a running program alone.
gild_only
only_on x86_64
define() {
    compile main.c <<END
#include <stdio.h>
int main(void) { puts("started"); fflush(0); getchar(); return $1; }
END
}
define 3
$CC main.o -Wl,--deferred,--stats -o prog
runs=()
for _ in {1..8}; do
    ./prog </dev/null >/dev/null 2>>messages &
    runs+=($!)
done
for run in "${runs[@]}"; do
    expect_status 3 wait "$run"
done
expect_output 1 grep -c total messages

coproc ./prog
old=$!
read -r _ <&"${COPROC[0]}"
define 4
expect_status 4 ./prog </dev/null
echo >&"${COPROC[1]}"
expect_status 3 wait "$old"
