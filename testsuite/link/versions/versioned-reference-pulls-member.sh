# A reference to name@V1 pulls in the member that defines name@@V1, and not one that defines plain name.
compile plain.c <<<'int missing(void); int value(void) { return missing(); }'
compile versioned.c <<<'int first(void) { return 5; } __asm__(".symver first, value@@V1");'
compile main.c <<<'int value(void); __asm__(".symver value, value@V1"); int main(void) { return value(); }'
$AR rcs lib.a plain.o versioned.o
$CC main.o lib.a -o prog
expect_status 5 run ./prog
