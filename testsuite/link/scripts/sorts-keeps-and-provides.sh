# SORT orders a table by section name across files, KEEP shields it from --gc-sections, and PROVIDE defines a
# symbol only if no object does.
source "${TEST_SCRIPT%/*}/common.bash"
pieces one .row.30:a:1:63 .row.10:a:1:61
pieces two .row.40:a:1:64 .row.20:a:1:62
compile main.c -fPIC <<'EOF'
#include <stdio.h>
extern char first[], last[];
int status = 7;
int main(void) { printf("%.*s", (int)(last - first), first); return status - 7; }
EOF
cat >script.ld <<'EOF'
SECTIONS {
  .table : { first = .; KEEP(*(SORT(.row.*))) BYTE(0x21) last = .; }
  PROVIDE(status = first);
} INSERT AFTER .rodata;
EOF
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o one.o two.o -Wl,--gc-sections,-T,script.ld -o prog
    expect_output 'abcd!' run ./prog
done
