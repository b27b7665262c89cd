# As in gold, what --unresolved-symbols ignores stays ignored, whatever asks for a check afterwards.
unlike_gnu_ld 'there the last option counts'
compile lib.c -fPIC <<<'int absent(void); int call(void) { return absent(); }'
$LD -shared lib.o --unresolved-symbols=ignore-all -z defs -o lib.so
bare_start
$LD start.o lib.so --unresolved-symbols=ignore-in-shared-libs --no-allow-shlib-undefined -o prog
expect_error absent -- $LD -shared lib.o --unresolved-symbols=ignore-in-shared-libs -z defs -o refused
expect_error absent -- $LD -shared lib.o --unresolved-symbols=ignore-all --unresolved-symbols=report-all -o refused
