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

    compile value.c -fPIC <<<'double cbrt(double); volatile double x = 27; int value(void) { return cbrt(x) + .5; }'
    expect_update $mode -Wl,--as-needed main.o value.o -o prog
    expect_output 3 run ./prog
    expect_match libm needed_libraries prog
    value_object 4
    expect_update $mode -Wl,--as-needed main.o value.o -o prog
    expect_no_match libm needed_libraries prog
done

# A library that becomes needed gets the exports that it relies on.
shared_library libcaller.so <<<'int callback(void); int call_back(void) { return callback() + 1; }'
compile callback.c -fPIC -ffunction-sections <<<'int callback(void) { return 6; }'
link=("-Wl,--as-needed,--gc-sections" main.o value.o callback.o ./libcaller.so -o prog)
expect_full_link '' "${link[@]}"
compile value.c -fPIC <<<'int call_back(void); int value(void) { return call_back(); }'
expect_update "${link[@]}"
expect_output 7 run ./prog
