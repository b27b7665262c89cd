# 30,000 small C objects with debug information, each named on the command line.
source "${BASH_SOURCE[0]%/*}/lib/copies.sh"
cat >unit.c <<'END'
#include <stdio.h>
#include <string.h>
struct unit_XXXXX_state { int calls; char name[24]; };
static struct unit_XXXXX_state state = { 1, "unit_XXXXX" };
int unit_YYYYY(int depth), unit_ZZZZZ_length(void);
int unit_XXXXX_length(void) { return strlen(state.name); }
int unit_XXXXX(int depth) {
    if (state.calls++ > 100)
        printf("unit_XXXXX is busy at depth %d\n", depth);
    return depth ? unit_YYYYY(depth - 1) + unit_ZZZZZ_length() : 0;
}
END
gcc -O2 -g -c unit.c
renamed_copies unit.o 0 29999 30000
echo 'int unit_00000(int); int main(void) { return unit_00000(1000) != 10000; }' | gcc -c -xc - -o main.o
gcc "$CAPTURE" main.o objects/*.o -o out
echo '"$1"' >check
