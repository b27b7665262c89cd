# The debug info of a discarded duplicate gives no second place for a breakpoint.
only_on x86_64
printf 'inline int twice(int value) {\n    return 2 * value;\n}\n' >twice.h
compile other.cc -g -include twice.h <<<'int other() { return twice(1); }'
compile main.cc -g -include twice.h <<<'int other(); int main() { return twice(2) + other(); }'
$CC main.o other.o -o prog
debug prog 'break twice' run continue >transcript
expect_no_match locations cat transcript
expect_match 'twice \(value=2\) at .*twice.h:2' cat transcript
expect_match 'twice \(value=1\) at .*twice.h:2' cat transcript
