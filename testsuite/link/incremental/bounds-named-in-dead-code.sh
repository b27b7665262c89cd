# A library exports __start_NAME, and so keeps its sections, even if only dead code mentions it.
gild_only
compile entry.c -fPIC <<<'__attribute__((used, section("entries"))) static int entry = 1;'
value_object 1
link=(-shared entry.o value.o -o lib.so "-Wl,--gc-sections,--incremental")
$CC "${link[@]}"
compile value.c -fPIC -ffunction-sections <<'EOF'
extern int __start_entries[] __attribute__((weak));
__attribute__((visibility("hidden"))) int dead(void) { return *__start_entries; }
int value(void) { return 1; }
EOF
$CC "${link[@]}"
expect_match __start_entries exported_symbols lib.so
