# -z rodynamic puts .dynamic in read-only memory, without the tag that the loader would write to.
gild_only
compile main.c <<<'int main(void) { return 5; }'
$CC main.o -Wl,-z,rodynamic -o prog
expect_status 5 run ./prog
expect_match 'DYNAMIC.* R  ' $READELF -lW prog
expect_no_match DEBUG $READELF -d prog
