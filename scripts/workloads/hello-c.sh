# The link that configure scripts and test suites run thousands of times.
printf '#include <stdio.h>\nint main(void) { puts("hello"); }\n' >hello.c
gcc -O2 -c hello.c
gcc "$CAPTURE" hello.o -o out
echo 'test "$("$1")" = hello' >check
