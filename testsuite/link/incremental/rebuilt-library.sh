# A shared library may be rebuilt, with the same exports or with others.
gild_only
printing_main
compile value.c -fPIC <<<'int tax(void); int value(void) { return tax(); } int rate(void) { return 3; }'
compile fallback.c -fPIC <<<'int tax(void) { return 100; }'
$AR rcs libfallback.a fallback.o
link=(main.o value.o "-Wl,--as-needed" ./libtax.so libfallback.a -o prog)
shared_library libtax.so <<<'int tax(void) { return 19; }'
expect_full_link '' "${link[@]}"
rebuilt_as() {
    shared_library libtax.so "${@:3}" <<<"$2"
    expect_update "${link[@]}"
    LD_LIBRARY_PATH=. expect_output "$1" run ./prog
}
rebuilt_as 7 'int tax(void) { return 7; }'

# The program exports what the library has come to use, and stops when it no longer does.
rebuilt_as 3 'int rate(void); int tax(void) { return rate(); }'
rebuilt_as 8 'int tax(void) { return 8; } int more(void) { return 0; }'
expect_no_match rate exported_symbols prog

rebuilt_as 9 'int tax(void) { return 9; }' -Wl,-soname,./libtax.so

# With the export gone, the archive serves the call.
shared_library libtax.so <<<'int more(void) { return 0; }'
$CXX "${link[@]}" -Wl,--incremental
expect_output 100 run ./prog
expect_no_match libtax needed_libraries prog

# A variable that the program has copied may grow.
compile value.c -fno-pic <<<'extern int table[]; int last(void); int value(void) { return table[0] + last(); }'
link=(-no-pie main.o value.o ./libtax.so -o prog)
for size in 1 64; do
    shared_library libtax.so <<<"int table[$size] = { [$size - 1] = 2 }; int last(void) { return table[$size - 1]; }"
    $CXX "${link[@]}" -Wl,--incremental
done
expect_output 2 run ./prog
