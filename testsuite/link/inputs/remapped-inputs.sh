# --remap-inputs replaces or drops an input, whether it is named or found by -l.
unlike_gnu_ld 'version 2.40 lacks the option'
compile main.c <<<'int value(void); int main(void) { return value(); }'
compile old.c <<<'int value(void) { return 1; }'
compile new.c <<<'int value(void) { return 2; }'
$AR rcs libold.a old.o
$CC main.o -L. -lold '-Wl,--remap-inputs=*/libold.a=new.o' -o prog
expect_status 2 run ./prog
printf '# A comment\r\nold.o=/dev/null\r\nabs*.o=new.o' >rules
$CC main.o old.o -Wl,absent.o,--remap-inputs-file=rules -o prog
expect_status 2 run ./prog
expect_error 'gone.a' -- $CC main.o -L. -lold '-Wl,--remap-inputs=*/libold.a=gone.a' -o failed
expect_error 'GLOB=FILE' -- $CC main.o -Wl,--remap-inputs=old.o -o failed
