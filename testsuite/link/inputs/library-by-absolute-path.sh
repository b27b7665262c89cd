# As in gold, -l takes an absolute path, with or without the colon.
unlike_gnu_ld 'it only searches'
shared_library libvalue.so <<<'int value(void) { return 4; }'
compile main.c <<<'int value(void); int main(void) { return value(); }'
for option in -l: -l; do
    $CC main.o "$option$PWD/libvalue.so" -o prog
    expect_match '/libvalue.so' needed_libraries prog
    expect_status 4 run ./prog
done
