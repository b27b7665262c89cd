# -r shifts addends when it joins sections, so that static data, strings and line numbers stay with their
# file, also through a second -r.
for n in 1 2 3; do
    compile part$n.c -g -O2 -fno-pie <<EOF
static int values[4] = {0, 0, ${n}0, 0};
static int *volatile pick = &values[2];
static const char *volatile names[] = {"shared", "name$n"};
int printf(const char *, ...);
void show$n(void) { printf("%s %s %d;", names[0], names[1] + 2, *pick); }
EOF
done
compile main.c -fno-pie <<<'void show1(), show2(), show3(); int main() { show1(); show2(); show3(); }'
$LD -r part2.o part3.o -o inner.o
$LD -r part1.o inner.o -o outer.o
$CC -no-pie main.o outer.o -o prog
expect_output 'shared me1 10;shared me2 20;shared me3 30;' run ./prog
for n in 1 2 3; do
    expect_match "part$n.c:5" $ADDR2LINE -e prog "$(printf %x "$(symbol_address prog show$n)")"
done
