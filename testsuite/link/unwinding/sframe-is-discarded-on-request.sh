# --discard-sframe leaves no table, in a program or with -r.
only_on x86_64 aarch64
unlike_gnu_ld "it has the option only from 2.46 on"
compile main.c -Wa,--gsframe <<<'int main(void) { return 4; }'
$CC main.o -Wl,--discard-sframe -o prog
expect_status 4 run ./prog
expect_no_match sframe $READELF -SlW prog
$LD -r --discard-sframe main.o -o partial.o
expect_no_match '\.sframe' $READELF -SW partial.o
