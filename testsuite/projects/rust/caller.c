#include <stdio.h>

int divide(int dividend, int divisor);

int main(void)
{
    printf("%d %d\n", divide(42, 7), divide(1, 0));
    return 0;
}
