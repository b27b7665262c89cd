# What lies between __start_NAME and __stop_NAME is what a full link would put there.
gild_only
printing_main
entry() {
    compile "$1.c" -fPIC <<<"int $1 __attribute__((section(\"entries\"), aligned($2))) = $3;"
}
counting_value() {
    compile value.c -fPIC <<'EOF2'
extern int __start_entries[] __attribute__((weak)), __stop_entries[] __attribute__((weak));
int value(void) { return __stop_entries - __start_entries; }
EOF2
}
entry first 4 1
entry second 4 2
link=("-Wl,--gc-sections" main.o value.o first.o second.o -o prog)

# The first use of the names brings back sections that were all collected.
value_object 0
expect_full_link '' "${link[@]}"
counting_value
expect_full_link '_entries keeps more sections' "${link[@]}"
expect_output 2 run ./prog

entry second 4 3
expect_update "${link[@]}"

# Padding comes and goes with an entry's alignment.
entry second 32 3
expect_update "${link[@]}"
expect_output 9 run ./prog
entry second 4 3
expect_update "${link[@]}"
expect_output 2 run ./prog

# Entries come and go, and others follow those that have to move.
compile value.c -fPIC <<'EOF2'
extern int __start_entries[] __attribute__((weak)), __stop_entries[] __attribute__((weak)), second __attribute__((weak));
int value(void) {
    int digits = 0;
    for (int *entry = __start_entries; entry < __stop_entries; entry++)
        digits = 10 * digits + *entry;
    return __start_entries ? 10 * digits + second : -1;
}
EOF2
compile first.c -fPIC <<<'int first[] __attribute__((section("entries"), aligned(4))) = { 4, 5, 6 };'
expect_update "${link[@]}"
expect_output 45633 run ./prog
compile first.c -fPIC <<<''
expect_update "${link[@]}"
expect_output 33 run ./prog
# With the last entry, the symbols go too.
compile second.c -fPIC <<<''
$CXX "${link[@]}" -Wl,--incremental
expect_output -1 run ./prog

# Merged strings go when their object drops them.
compile value.c -fPIC <<<'extern char __start_texts[], __stop_texts[]; int value(void) { return __stop_texts - __start_texts; }'
compile first.s <<<'.section texts, "aMS", @progbits, 1; .asciz "one"'
compile second.s <<<'.section texts, "aMS", @progbits, 1; .asciz "two"'
expect_full_link '' "${link[@]}"
expect_output 8 run ./prog
compile second.s <<<''
expect_full_link 'texts' "${link[@]}"
expect_output 4 run ./prog
