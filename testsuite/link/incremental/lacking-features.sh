# With -z cet-report, an update blames no object that does not exist, and still refuses a changed one.
gild_only
only_on x86_64 i386
value() { compile value.c -fPIC -fcf-protection=$2 <<<"int value(void) { return $1; }"; }
compile plain.c -fPIC -fcf-protection=none <<<'int plain(void) { return 0; }'
value 1 full
$LD -shared --incremental -z cet-report=warning plain.o value.o -o warned.so
$LD -shared --incremental -z cet-report=error value.o -o strict.so
value 2 full
expect_no_match unchanged $LD -shared --incremental -z cet-report=warning plain.o value.o -o warned.so
value 3 none
expect_status 1 $LD -shared --incremental -z cet-report=error value.o -o strict.so
