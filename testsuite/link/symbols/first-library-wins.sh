# Among shared libraries and archives, the first to define a name provides it, even weakly.
shared_library libweak.so <<<'__attribute__((weak)) int value(void) { return 1; }'
shared_library libstrong.so <<<'int value(void) { return 2; }'
compile member.c <<<'int value(void) { return 3; }'
$AR rcs lib.a member.o
compile main.c <<<'int value(void); int main(void) { return value(); }'
for trial in "1 ./libweak.so ./libstrong.so" "2 ./libstrong.so lib.a" "3 lib.a ./libstrong.so"; do
    $CC main.o -Wl,--as-needed ${trial#* } -o prog
    expect_status ${trial%% *} run ./prog
done
