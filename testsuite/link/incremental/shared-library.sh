# A library's exports may come and go, under its version script, and its thread-local variables may change.
gild_only
printing_main
echo 'V1 { global: value; extra*; local: *; };' >versions
compile other.c -fPIC <<<'extern __thread int shared; int helper(void); int value(void) { return helper() + shared; }'
link=(-shared "-Wl,--version-script=versions,--hash-style=both" other.o edited.o -o libvalue.so)
compile edited.c -fPIC <<<'__thread int shared = 1, own = 2; int helper(void) { return own; } void extra1(void) {}'
expect_full_link '' "${link[@]}"
$CC main.o ./libvalue.so -o prog
expect_output 3 run ./prog

compile edited.c -fPIC <<<'__thread int own = 30, shared = 4; int extra2(void) { return own; } int helper(void) { return extra2(); }'
expect_update "${link[@]}"
expect_output 34 run ./prog
expect_match 'extra2@@V1' $READELF --dyn-syms libvalue.so
expect_no_match 'extra1|helper' $READELF --dyn-syms libvalue.so

# The script may get another name, as it does on every link of rustc's.
mv versions renamed
link[1]=-Wl,--version-script=renamed,--hash-style=both
expect_update "${link[@]}"
echo 'V1 { global: value; local: *; };' >renamed
expect_update "${link[@]}"
expect_no_match extra2 $READELF --dyn-syms libvalue.so

# The script comes to export a function of an object that has not changed, and calls to it can then be preempted.
echo 'V1 { global: value; helper; local: *; };' >renamed
expect_update "${link[@]}"
compile preempt.c -fPIC <<<'int helper(void) { return 100; }'
$CC main.o preempt.o ./libvalue.so -o prog
expect_output 104 run ./prog
