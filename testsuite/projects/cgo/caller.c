#include <stdio.h>

int SumOfSquares(int count); /* NOLINT(readability-identifier-naming): Go exports only capitalized names. */

int main(void)
{
    printf("%d\n", SumOfSquares(4));
    return 0;
}
