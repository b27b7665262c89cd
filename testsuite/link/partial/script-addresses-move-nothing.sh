# A script without addresses lays an object's sections end to end. Symbols and addends stay offsets.
compile part.c -O2 -g <<'EOF'
static int hidden = 30;
static __thread int local = 4;
static int zeroed[8];
int *pointer = &hidden;
const char *greeting(void) { return "skip, hello" + 6; }
int *zeros(void) { return zeroed + 2; }
int bump(void) { return ++local; }
EOF
compile main.c <<'EOF'
#include <string.h>
extern int *pointer;
const char *greeting(void);
int *zeros(void), bump(void);
int main(void) { return strcmp(greeting(), "hello") ? 1 : *pointer + *zeros() + bump(); }
EOF
cat >join.ld <<'EOF'
SECTIONS {
  .text : { *(.text) }
  .rodata : { *(.rodata*) }
  .tdata : { *(.tdata*) }
  .data : { *(.data*) }
  .bss : { *(.bss*) }
}
EOF
$LD -r -T join.ld part.o -o joined.o
expect_no_match ': 0*[1-9a-f][0-9a-f]* .* SECTION ' $READELF -sW joined.o
$CC main.o joined.o -o prog
expect_status 35 run ./prog
