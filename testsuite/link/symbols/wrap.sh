# --wrap sends undefined references to __wrap_NAME, and __real_NAME to the original, wherever that is.
compile price.c <<<'int price(int count) { return 4 * count; }'
$AR rcs libprice.a price.o
compile wrappers.c <<'EOF'
int __real_price(int), __real_atoi(const char *);
int __wrap_price(int count) { return __real_price(count) + 1000; }
int __wrap_atoi(const char *text) { return -__real_atoi(text); }
EOF
compile main.c <<'EOF'
#include <stdio.h>
int price(int), atoi(const char *);
int main(void) { printf("%d %d\n", price(5), atoi("6")); }
EOF
$CC main.o wrappers.o libprice.a -Wl,--wrap=price,--wrap,atoi,--wrap=unused -o prog
expect_output "1020 -6" run ./prog

# So it does with the references in scripts and --defsym.
compile aliases.c <<'EOF'
#include <stdio.h>
int wrapped(int), real(int);
int main(void) { printf("%d %d\n", wrapped(5), real(5)); }
EOF
echo 'real = __real_price;' >real.lds
$CC aliases.o wrappers.o real.lds libprice.a -Wl,--wrap=price,--wrap=atoi,--defsym=wrapped=price -o prog
expect_output "1020 20" run ./prog
