# Objects may be renamed, added, moved or removed, and the search path may change.
gild_only
printing_main
objects_changed() { expect_match "^incremental: updated.*objects changed: $1," $CXX "${@:2}" -o prog -Wl,--incremental,--stats; }
mkdir first second third
compile base.c -fPIC <<<'int base(void) { return 10; }'
$AR rcs second/libbase.a base.o
value() { compile $1.c -fPIC -g <<<"int base(void), extra(void); __attribute__((weak)) int tie(void) { return 1; }
    int value(void) { return base() + $2; }"; }
value one 1
expect_full_link '' main.o one.o -Lsecond -lbase -o prog

mv one.o two.o
objects_changed 0 main.o two.o -Lfirst -Lsecond -lbase
expect_output 11 run ./prog

# The state now watches the new name.
value two 2
objects_changed 1 main.o two.o -Lfirst -Lsecond -lbase
expect_output 12 run ./prog

rm two.o
value three 'tie()'
objects_changed 1 main.o three.o -Lfirst -Lsecond -lbase
expect_output 11 run ./prog

# Of two weak definitions the first on the command line wins, though its object is the newer.
compile late.c -fPIC -g <<<'__attribute__((weak)) int tie(void) { return 5; }'
objects_changed 1 main.o three.o -Lfirst -Lsecond -lbase late.o
expect_output 11 run ./prog
compile early.c -fPIC -g <<<'__attribute__((weak)) int tie(void) { return 7; } int extra(void) { return 20; }'
link=(main.o early.o three.o -Lfirst -Lsecond -lbase late.o)
objects_changed 1 "${link[@]}"
expect_output 17 run ./prog
value three 'tie() + extra()'
objects_changed 1 "${link[@]}"
expect_output 37 run ./prog
expect_match ' T extra$' $NM prog

# It also watches the new directory.
compile base.c -fPIC <<<'int base(void) { return 100; }'
$AR rcs first/libbase.a base.o
expect_update "${link[@]}" -o prog
expect_output 127 run ./prog

expect_update main.o three.o early.o -Lfirst -Lsecond -lbase late.o -o prog
expect_output 121 run ./prog
expect_update main.o three.o early.o -Lfirst -Lsecond -lbase -o prog
expect_update main.o three.o early.o -Lsecond -lbase -o prog
expect_output 31 run ./prog

# A new object takes the place of an archive member, or clashes with another object.
compile base.c -fPIC <<<'int base(void) { return 50; }'
$CXX main.o three.o early.o base.o -Lsecond -lbase -o prog -Wl,--incremental
expect_output 71 run ./prog
cp base.o again.o
expect_status 1 $CXX main.o three.o early.o base.o again.o -Lsecond -lbase -o prog -Wl,--incremental

# The search path also leads to version scripts.
echo '{ global: base; local: *; };' >second/exports.map
echo '{ global: extra; local: *; };' >third/exports.map
for directory in second third; do
    $CC -shared base.o early.o -L$directory -Wl,--version-script=exports.map,--incremental -o lib.so
done
expect_equal "$(exported_symbols lib.so)" extra
