# --icf=safe keeps sections apart in which one function takes another's address without a relocation.
unlike_gnu_ld 'it does not fold'
for name in a b; do
    compile $name.c -O2 <<<"static void tag(void) {} void *tag_of_$name(void) { return tag; }"
done
compile main.c <<<'void *tag_of_a(void), *tag_of_b(void); int main(void) { return tag_of_a() == tag_of_b(); }'
$CC main.o a.o b.o -Wl,--icf=safe -o prog
expect_status 0 run ./prog
