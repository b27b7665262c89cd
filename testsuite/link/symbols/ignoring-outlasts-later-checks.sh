# As in gold, what --unresolved-symbols ignores in objects stays ignored after -z defs.
unlike_gnu_ld 'there the last option counts'
compile lib.c -fPIC <<<'int absent(void); int call(void) { return absent(); }'
$LD -shared lib.o --unresolved-symbols=ignore-all -z defs -o lib.so
expect_error absent -- $LD -shared lib.o --unresolved-symbols=ignore-in-shared-libs -z defs -o refused
expect_error absent -- $LD -shared lib.o --unresolved-symbols=ignore-all --unresolved-symbols=report-all -o refused
