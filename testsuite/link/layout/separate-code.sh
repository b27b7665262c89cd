# By default neither constants nor headers are executable, and code is not writable.
if ! on x86_64 i386; then
    unlike_gnu_ld "GNU ld separates code only on x86"
fi
compile main.c <<<'const char constant[] = "text"; int main(void) { return constant[4]; }'
$CC -pie main.o -o prog
expect_output RE segment_flags prog LOAD "$(symbol_address prog main)"
expect_output R segment_flags prog LOAD "$(symbol_address prog constant)"
expect_output R segment_flags prog LOAD 0
$CC -pie main.o -Wl,-z,noseparate-code -o joined
run ./joined
expect_output RE segment_flags joined LOAD "$(symbol_address joined constant)"
