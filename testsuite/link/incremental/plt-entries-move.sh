# PLT entries go, or make way for others, and the objects that use those after them follow.
gild_only
export CXX=$CC
shared_library libnumbers.so <<<'int one(void) { return 1; } int two(void) { return 2; } int three(void) { return 3; }'
for mode in "${DYNAMIC_MODES[@]}"; do
    # chooser NUMBER: a static IFUNC, as target_clones makes.
    chooser() {
        compile chooser.c "${mode% *}" <<END
static int plain(void) { return $1; }
static void *choose(void) { return plain; }
static int chosen(void) __attribute__((ifunc("choose")));
int choice(void) { return chosen(); }
END
    }
    compile main.c "${mode% *}" <<'END'
#include <stdio.h>
int one(void), two(void), value(void), choice(void);
int main(void) { printf("%d %d %d %d\n", one(), two(), value(), choice()); }
END
    link=(main.o value.o chooser.o ./libnumbers.so -o prog)
    chooser 4
    value_object 0
    $CC $mode "${link[@]}" -Wl,--incremental-full
    chooser 5
    expect_update $mode "${link[@]}"
    expect_output '1 2 0 5' run ./prog
    compile value.c -fPIC <<<'int three(void); int value(void) { return three(); }'
    expect_update $mode "${link[@]}"
    expect_output '1 2 3 5' run ./prog
    compile value.c -fPIC <<<'int one(void) { return 9; } int value(void) { return 0; }'
    expect_update $mode "${link[@]}"
    expect_output '9 2 0 5' run ./prog
done
