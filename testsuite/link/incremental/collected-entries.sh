# Under -z start-stop-gc, an entry goes from between __start_NAME and __stop_NAME with its last user.
gild_only
entry() {
    compile "$1.c" -fPIC <<<"int $1 __attribute__((section(\"entries\"))) = 1;"
}
entry first
entry second
compile main.c -fPIC <<<'extern int first, __start_entries[], __stop_entries[]; int value(void);
    int main(void) { value(); return first * (__stop_entries - __start_entries); }'
compile value.c -fPIC <<<'extern int second; int value(void) { return second; }'
link=("-Wl,--gc-sections,-z,start-stop-gc" value.o first.o second.o -o prog)
expect_full_link '' main.o "${link[@]}"
expect_status 2 run ./prog
value_object 0
expect_match 'no state is kept: .*start-stop-gc' $CXX main.o "${link[@]}" -Wl,--incremental,--stats
expect_status 1 run ./prog

# A program that cannot count its entries is still patched.
printing_main
expect_full_link '' main.o "${link[@]}"
value_object 3
expect_update main.o "${link[@]}"
expect_output 3 run ./prog
