# An update's bytes depend on the links before it, but not on the number of threads.
gild_only
for threads in 1 7; do
    printing_main
    value_object 1
    link=(main.o value.o -rdynamic "-Wl,--threads=$threads" -o "prog$threads")
    expect_full_link '' "${link[@]}"
    compile value.c -fPIC -fno-builtin <<<'int atoi(const char *), abs(int); int one(void) { return abs(1); }
        int (*pointer)(void) = one; int value(void) { return pointer() + atoi("1"); }'
    expect_update "${link[@]}"
    compile main.c -fPIC <<<'int value(void); int main(void) { return value(); }'
    expect_update "${link[@]}"
done
cmp prog1 prog7
expect_status 2 run ./prog7
