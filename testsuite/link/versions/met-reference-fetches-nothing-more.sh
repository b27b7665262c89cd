# Once a file supplies name@VERSION, no later archive member or --as-needed library is taken for it.
echo 'V1 { value; };' >versions.map
for number in 1 2; do
    compile value$number.c -fPIC <<EOF
int old(void) { return $number; }
__asm__(".symver old, value@V1");
EOF
    $CC -shared value$number.o -Wl,--version-script=versions.map -o lib$number.so
done
$AR rcs lib2.a value2.o
compile main.c <<<'int wanted(void); __asm__(".symver wanted, value@V1"); int main(void) { return wanted(); }'
$CC main.o -Wl,--as-needed ./lib1.so ./lib2.so lib2.a -o prog
expect_status 1 run ./prog
expect_no_match lib2 needed_libraries prog
