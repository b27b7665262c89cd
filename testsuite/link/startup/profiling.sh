# A program built with -pg links against gcrt1.o, and writes its profile.
compile main.c -pg <<<'int counted(void) { return 0; } int main(void) { return counted(); }'
$CC -pg main.o -o prog
run ./prog
expect_match ' 1 .* counted$' "$TRIPLET-gprof" -b -p prog gmon.out
