# picolibc's specs and script work unchanged, and the image runs: data is copied from flash, constructors run,
# and thread-local variables have their block. The image is at most 1% larger than GNU ld's.
compile main.c -Os -g -ffunction-sections -fdata-sections --specs=picolibc.specs <<'EOF'
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int counter = 40;
_Thread_local int own = 1, own_zero;
static volatile double two = 2;
__attribute__((constructor)) static void start(void) { counter += own + own_zero + 1; }
static int compare(const void *left, const void *right) { return *(const char *)left - *(const char *)right; }
int main(void)
{
    char *text = strdup("dcba");
    qsort(text, 4, 1, compare);
    printf("%d %s %.3f\n", counter, text, sqrt(two));
    return 0;
}
EOF
$CC $PICOLIBC main.o -lm -o prog
expect_output '42 abcd 1.414' run prog
$CC_AS_LD $PICOLIBC main.o -lm -o as-ld
expect_output '42 abcd 1.414' run as-ld
$CC $PICOLIBC -Os -flto main.c -lm -o optimized
expect_output '42 abcd 1.414' run optimized
mkdir unmarked
$GNU_CC $PICOLIBC main.o -lm -o unmarked/prog
expect_that "$(section_size prog .text) * 100 <= $(section_size unmarked/prog .text) * 101"
