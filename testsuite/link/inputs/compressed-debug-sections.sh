# Debug sections compressed with zlib, the old .zdebug way or zstd are expanded, then relocated.
compile main.c -g <<<'int helper(void); int main(void) { return helper(); }'
{
    printf 'struct { int a_member_with_a_long_name_%d; } variable_%d;\n' {1..40}{,}
    echo 'int helper(void) { return 0; }'
} | compile helper.c -g
for format in zlib zlib-gnu zstd; do
    $OBJCOPY --compress-debug-sections=$format helper.o packed.o
    expect_match '\.zdebug_info|\.debug_info .* C ' $READELF -S packed.o
    $CC main.o packed.o -o prog
    run ./prog
    address=$(printf %x "$(symbol_address prog helper)")
    expect_match 'helper.c:41$' $ADDR2LINE -e prog $address
    expect_match 'DW_AT_name.*a_member_with_a_long_name_40$' $READELF --debug-dump=info prog
done
