# UBSan's run-time library links, shared or static, and reports the right line.
only_on x86_64
compile main.c -fsanitize=undefined <<<'int main(int count, char **arguments) { return !(count + 0x7fffffff); }'
for flags in "" -static-libubsan; do
    $CC -fsanitize=undefined $flags main.o -o prog
    expect_match 'main.c:1:.*signed integer overflow' run ./prog
done
