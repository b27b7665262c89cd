# -z cet-report names the objects that cost the output a feature, unless that is forced on.
only_on x86_64 i386
compile both.c -fPIC -fcf-protection=full <<<'int both;'
compile branch.c -fPIC -fcf-protection=branch <<<'int branch;'
compile neither.c -fPIC -fcf-protection=none <<<'int neither;'
expect_no_match . $LD -shared -z cet-report=error both.o -o lib.so
expect_no_match . $LD -shared -z cet-report=error -z cet-report=none neither.o -o lib.so
expect_no_match . $LD -shared -z cet-report=error -z shstk both.o branch.o -o lib.so
expect_match 'neither.o.*(ibt|IBT)' $LD -shared -z cet-report=warning both.o neither.o -o lib.so
expect_error 'branch.o.*(shstk|SHSTK)' -- $LD -shared -z cet-report=error both.o branch.o -o refused.so
