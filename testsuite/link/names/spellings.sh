# As ld, options may be abbreviated and an unknown -z keyword is a warning. As gold, both are errors.
gild_only
compile main.c -ffunction-sections <<<'int idle(void) { return 1; } int main(void) { return 0; }'
for option in --gc-section -gc-sec; do
    $CC_AS_LD main.o -Wl,$option -o prog
    expect_no_match ' idle$' $NM prog
    expect_error 'unknown option' -- $CC main.o -Wl,$option -o bad
done
for option in --export-dyn -export-dyn; do
    $CC_AS_LD main.o -Wl,$option,--fatal-warnings -o prog
    expect_match idle exported_symbols prog
done
$CC_AS_LD -shared main.o -Wl,--sonam=libone.so,--start,--end -o one.so
expect_match 'soname: \[libone.so\]' $READELF -d one.so
expect_error 'unknown option: --gc$' 'gc-sections or --gc-keep' -- $CC_AS_LD main.o -Wl,--gc -o bad

$CC_AS_LD main.o -Wl,-z,ignore -o prog 2>messages
expect_match 'warning: -z ignore ignored' cat messages
expect_error '-z ignore ignored' -- $CC_AS_LD main.o -Wl,-z,ignore,--fatal-warnings -o bad
expect_error 'unknown option: -z ignore' -- $CC main.o -Wl,-z,ignore -o bad
expect_error 'unknown option: -z ignore' -- $CC_AS_LD main.o -Wl,--gold-rules,-z,ignore -o bad

expect_error 'did you mean --gc-sections\?' -- $CC_AS_LD main.o -Wl,--gc-setcions -o bad
expect_error 'did you mean --no-as-needed\?' -- $CC main.o -Wl,--no-as_needed -o bad
expect_error 'did you mean -z relro\?' -- $CC main.o -Wl,-z,rerlo -o bad
expect_status 1 $LD --quite-unheard-of main.o 2>messages
expect_no_match hint cat messages
