# An unknown version, a broken script and, on request, a listed name that is not defined are errors.
compile lib.c -fPIC <<<'__attribute__((symver("value@@UNDECLARED"))) void function(void) {}'
compile plain.c -fPIC <<<'int present;'
echo 'V1 { present; absent; };' >good.map
echo 'V1 { global: present' >broken.map
expect_error UNDECLARED version -- $LD -shared lib.o --version-script=good.map -o lib.so
expect_error broken.map -- $LD -shared plain.o --version-script=broken.map -o lib.so
expect_error absent -- $LD -shared plain.o --version-script=good.map --no-undefined-version -o lib.so
