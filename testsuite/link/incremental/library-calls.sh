# An update may add calls to a library, with their versions, and uses of its variables.
gild_only
printing_main
for mode in "${DYNAMIC_MODES[@]}"; do
    value_object 1
    expect_full_link '' $mode -Wl,--as-needed main.o value.o -o prog
    flag=-fPIE
    [[ $mode == *-no-pie ]] && flag=-fno-pic
    compile value.c $flag -fno-builtin <<'EOF'
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int value(void) { return atoi("40") + fileno(stderr) + (gettid() == getpid()) - optind; }
EOF
    expect_update $mode -Wl,--as-needed main.o value.o -o prog
    expect_output 42 run ./prog
    expect_match 'gettid@GLIBC_2.30' $READELF --dyn-syms prog

    # A library that was left out changes what the program has to export.
    compile value.c -fPIC <<<'double cbrt(double); volatile double x = 27; int value(void) { return cbrt(x) + .5; }'
    expect_full_link 'cbrt|libm' $mode -Wl,--as-needed main.o value.o -o prog
    expect_output 3 run ./prog
    value_object 4
    expect_full_link 'libm.* no longer be needed' $mode -Wl,--as-needed main.o value.o -o prog
    expect_no_match libm needed_libraries prog
done
