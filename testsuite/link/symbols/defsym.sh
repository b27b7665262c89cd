# --defsym gives a name to a number, to another symbol or to a sum.
compile main.c -fPIC <<'EOF'
#include <stdio.h>
int table[] = { 10, 20, 30 };
int real(void) { return 7; }
int alias(void);
extern int third;
int main(void) { printf("%d %d\n", alias(), third); }
EOF
for mode in -pie -no-pie; do
    $CC $mode main.o -Wl,--defsym=alias=real,--defsym,third=table+8,--defsym=number=0x40 -o prog
    expect_output "7 30" run ./prog
    expect_match '^0+40 A number$' $NM prog
done
