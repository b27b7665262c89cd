# A name that a script replaces has its new value even before the assignment. One that the script only builds on
# has the input's value there.
source "${TEST_SCRIPT%/*}/common.bash"
pieces a .text:ax:4:00000000 .text:ax:4:00000000 .text:ax:4:00000000 .text:ax:4:00000000
link_with prog a.o <<'END'
SECTIONS { .text 0x10000 : { *(.text) } }
alias = a_0; a_0 = a_1; between = a_0; a_0 = a_2;
old = a_3; a_3 = a_3 + 0x100;
END
expect_addresses prog alias=0x10008 between=0x10004 a_0=0x10008 old=0x1000c a_3=0x1010c

# If the new value is a number, the alias does not move with the program either.
unlike_gnu_ld 'it moves numbers on SPARC'
compile main.c -fPIC <<'END'
extern char alias[];
int replaced;
char *volatile pointer = alias;
int main(void) { return pointer != (char *)0x1234; }
END
echo 'alias = replaced; replaced = 0x1234;' >number.ld
$CC -pie main.o number.ld -o prog
run ./prog
