# A strong definition beats a weak one wherever it stands; among weak ones the first wins.
compile weak1.c <<<'__attribute__((weak)) int value(void) { return 1; }'
compile weak2.c <<<'__attribute__((weak)) int value(void) { return 2; }'
compile strong.c <<<'int value(void) { return 3; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
for trial in "1 weak1.o weak2.o" "2 weak2.o weak1.o" "3 weak1.o strong.o" "3 strong.o weak1.o"; do
    $CC main.o ${trial#* } -o prog
    expect_status ${trial%% *} run ./prog
done
