# A script's symbol moves with a position-independent program if it is an address, and not if it is a number.
source "${TEST_SCRIPT%/*}/common.bash"
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern char start[], inside[], between[], size[], reassigned[];
char *volatile table[] = { start, inside, between, size, reassigned };
int main(void) { printf("%td %td %zu %td", table[1] - start, table[2] - start, (size_t)table[3], table[4] - table[0]); }
EOF
cat >script.ld <<'EOF'
SECTIONS {
  reassigned = 1;
  .mine : { start = .; inside = 2; LONG(0) LONG(0) }
  between = .;
  size = SIZEOF(.mine);
  reassigned = start + 5;
} INSERT BEFORE .data;
EOF
unlike_gnu_ld "it moves numbers on SPARC, and on x86 does not move a symbol that was a number at first"
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -T script.ld -o prog
    expect_output '2 8 8 5' run ./prog
done
