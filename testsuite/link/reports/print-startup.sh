# --print-startup counts what readelf finds, and lists constructors in the order in which they run.
gild_only
shared_library libused.so <<<'int variable = 1; int function(void) { return 0; }'
shared_library libidle.so <<<'int idle;'
compile main.c <<'END'
#include <stdio.h>
#define STEP(name, when) __attribute__((when)) static void name(void) { puts(#name); }
STEP(step_c, constructor) STEP(step_b, constructor(300)) STEP(step_a, constructor(200))
STEP(step_z, destructor(200)) STEP(step_y, destructor) STEP(step_x, destructor)
extern int variable, function(void);
int main(void) { return function() * variable; }
END
for mode in "${DYNAMIC_MODES[@]}"; do
    $CC $mode main.o -Wl,--no-as-needed ./libused.so ./libidle.so -Wl,--print-startup -o prog >report
    expect_output "$(run ./prog)" sed -n 's/.* \(step_.\) in main.o$/\1/p' report
    expect_match 'libused.so: 2 symbols$' cat report
    expect_match 'libidle.so: unused$' cat report
    expect_match "^Relocations: $($READELF -rW prog | grep -c ' R_')$" cat report
    expect_match " $($READELF -rW prog | grep -Ec 'JU?MP_SLOT') at the first call$" cat report
done
expect_no_match 'first call' $CC main.o ./libused.so -Wl,--print-startup,-z,now -o prog
expect_match "output's own symbols" $CC -shared -fPIC -xc - -Wl,--print-startup -o lib.so <<<'int v; int *p = &v;'
