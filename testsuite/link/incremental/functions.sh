# Functions may grow, appear and vanish. Callers and pointers in the unchanged objects follow them.
gild_only
compile main.c -fPIC <<'EOF'
#include <stdio.h>
int first(void), second(void);
extern int counter;
int (*table[])(void) = { first, second };
int *pointer = &counter;
int main(void) { printf("%d %d %d %d\n", first(), table[1](), table[1] == second, *pointer); }
int product(int x, int y) { return x * y; } /* On SPARC, this gives the output its attributes. */
EOF
for mode in "${ALL_MODES[@]}"; do
    for options in -O1 --gc-sections -zpack-relative-relocs; do
        read -ra link <<<"$mode -Wl,$options main.o edited.o -o prog"
        compile edited.c -fPIC <<<'int counter = 5; int first(void) { return 1; } int second(void) { return 2; }'
        expect_full_link '' "${link[@]}"
        old_address=$(symbol_address prog second)
        old_id=$(build_id prog)

        compile edited.c -fPIC <<'EOF'
int before[100] = { 7 }, counter = 6;
int added(int x) { return x * before[0]; }
int first(void) { int sum = 0; for (int i = 0; i < 3; i++) sum += added(i); return sum; }
int second(void) { return "abc"[counter - 5]; }
EOF
        expect_update "${link[@]}"
        expect_output '21 98 1 6' run ./prog
        expect_that "$(symbol_address prog second) != $old_address"
        expect_that "$(symbol_address prog added) > 0"
        [[ $(build_id prog) != "$old_id" ]]

        compile edited.c -fPIC <<<'int counter = 8; int second(void) { return 4; } int first(void) { return 3; }'
        expect_update "${link[@]}"
        expect_output '3 4 1 8' run ./prog
        expect_no_match ' added' $NM prog
    done
done
