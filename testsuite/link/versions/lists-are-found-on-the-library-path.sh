# A version script or dynamic list that is not in the current directory is sought along -L.
mkdir lists
echo '{ global: first; local: *; };' >lists/versions
echo '{ second; };' >lists/dynamic
compile lib.c -fPIC <<<'int first = 1, second = 2;'
$LD -shared lib.o -Llists --version-script versions -o lib.so
expect_output first exported_symbols lib.so

empty_main
$CC main.o lib.o -Llists -Wl,--dynamic-list=dynamic -o prog
expect_match second exported_symbols prog

echo '{ global: second; local: *; };' >versions
$LD -shared lib.o -Llists --version-script versions -o lib.so
expect_output second exported_symbols lib.so
