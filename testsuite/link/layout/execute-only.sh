# --execute-only makes code unreadable, and refuses a layout in which that would hide data.
gild_only
only_on x86_64 i386 aarch64
compile main.c <<<'static const char text[] = "abc"; int main(int count) { return text[count]; }'
$CC main.o -Wl,--execute-only -o prog
expect_status 98 run ./prog
expect_match 'LOAD.*   E ' $READELF -lW prog
expect_no_match 'LOAD.* R.E ' $READELF -lW prog
expect_error 'code shares a segment with data in' -- $CC main.o -Wl,--execute-only,-z,noseparate-code -o failed
