# As gold, an --as-needed library counts from its place on the command line, even if its user comes later.
gild_only
shared_library libfixed.so <<<'int rand(void) { return 4; }'
compile dice.c -fPIC <<<'int rand(void); int main(void) { return rand() == 4; }'
$CC -Wl,--as-needed ./libfixed.so dice.o -o prog
expect_status 1 run ./prog
$CC_AS_LD -Wl,--as-needed ./libfixed.so dice.o -o prog
expect_status 0 run ./prog

compile other.c -fPIC <<<'int rand(void) { return 5; }'
$AR rc libother.a other.o
$CC -Wl,--as-needed ./libfixed.so dice.o libother.a -o prog
expect_status 1 run ./prog
$CC_AS_LD -Wl,--as-needed ./libfixed.so dice.o libother.a -o prog
expect_status 0 run ./prog

# An update notices that an edit has brought such a library into use.
compile dice.c -fPIC <<<'int main(void) { return 7; }'
$CC -Wl,--incremental,--as-needed ./libfixed.so dice.o -o prog
compile dice.c -fPIC <<<'int rand(void); int main(void) { return rand() == 4; }'
$CC -Wl,--incremental,--as-needed ./libfixed.so dice.o -o prog
expect_status 1 run ./prog

shared_library libcodec.so <<<'int table_size(void); int encode(int x) { return x + table_size(); }'
compile support.c -fPIC <<<'int base(void); int table_size(void) { return base() + 4; }'
compile base.c -fPIC <<<'int base(void) { return 60; }'
compile main.c -fPIC <<<'int encode(int); int main(void) { return encode(6); }'
$AR rc libsupport.a base.o support.o
for inputs in 'libsupport.a main.o' 'main.o libsupport.a'; do
    $CC -Wl,--as-needed ./libcodec.so $inputs -o prog
    expect_status 70 run ./prog
done
