# --oformat=binary writes what objcopy makes of the ELF file: flash, with the initial data after the code.
unlike_gnu_ld "GNU ld cannot change the format while it links for this processor"
compile main.c -Os --specs=picolibc.specs <<'EOF'
#include <stdio.h>
char text[] = "from flash";
_Thread_local char own = '!';
int main(void) { return printf("%s%c\n", text, own) < 0; }
EOF
$CC $PICOLIBC main.o -o prog
$CC $PICOLIBC main.o -Wl,--oformat=binary -o prog.bin
$OBJCOPY -O binary prog copied.bin
cmp prog.bin copied.bin
expect_output 'from flash!' run prog
