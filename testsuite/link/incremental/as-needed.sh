# With --as-needed, an update links the libraries that a full link would, and binds names to the same ones.
gild_only
CXX=$CC_AS_LD # gold's rules differ, and come last.
printing_main
shared_library libone.so <<<'int which(void) { return 1; } int only_in_one(void) { return 0; }'
shared_library libtwo.so <<<'int which(void) { return 2; }'
compile user.c -fPIC <<<'int which(void); int use(void) { return which(); }'
using_value() {
    compile value.c -fPIC <<<"int use(void), only_in_one(void); int value(void) { return use() + $1; } ${2:-}"
}

# Nothing needs the first library when the link comes to it.
using_value 0
link=("-Wl,--as-needed" ./libone.so main.o value.o user.o ./libtwo.so -o prog)
$CXX "${link[@]}" -Wl,--incremental
using_value 10
expect_update "${link[@]}"
expect_output 12 run ./prog
expect_no_match libone needed_libraries prog

# The same holds when a definition goes, and the objects before or after the library are left with its name.
for order in "2 ./libone.so user.o" "1 user.o ./libone.so"; do
    read -r expected first second <<<"$order"
    using_value 0
    compile own.c -fPIC <<<'int which(void) { return 3; }'
    link=("-Wl,--as-needed" main.o value.o "$first" "$second" "-Wl,--no-as-needed" ./libtwo.so -o prog)
    ((expected == 1)) && link=(own.o "${link[@]}") || link+=(own.o)
    $CXX "${link[@]}" -Wl,--incremental
    compile own.c -fPIC <<<'int unrelated;'
    $CXX "${link[@]}" -Wl,--incremental
    expect_output "$expected" run ./prog
done

# A library is dropped with the last need that comes before it, although a later object uses it too.
using_value 'only_in_one()'
link=("-Wl,--as-needed" main.o value.o ./libone.so user.o ./libtwo.so -o prog)
$CXX "${link[@]}" -Wl,--incremental
expect_output 1 run ./prog
using_value 0
expect_update "${link[@]}"
expect_output 2 run ./prog

# So is one that served only another library, once the program does that.
shared_library libcaller.so <<<'int which(void); int use(void) { return which(); }'
link=("-Wl,--as-needed" main.o value.o ./libcaller.so ./libone.so -o prog)
$CXX "${link[@]}" -Wl,--incremental
using_value 0 'int which(void) { return 3; }'
$CXX "${link[@]}" -Wl,--incremental
expect_output 3 run ./prog
expect_no_match libone needed_libraries prog

# One that comes before its user is taken last, when the loader is known to bring in what it needs.
shared_library libouter.so "-Wl,--no-as-needed" ./libone.so <<<'int outer;'
value_object 0
link=("-Wl,--as-needed" ./libcaller.so ./libone.so main.o value.o "-Wl,--no-as-needed" ./libouter.so -o prog)
$CXX "${link[@]}" -Wl,--incremental
using_value 0
$CXX "${link[@]}" -Wl,--incremental
expect_output 1 run ./prog
expect_no_match libone needed_libraries prog

# gold also keeps a library that comes before its users, if it is the first to define one of their names.
CXX=$CC
link=("-Wl,--as-needed" ./libone.so main.o value.o "-Wl,--no-as-needed" ./libtwo.so -o prog)
value_object 0
expect_full_link '' "${link[@]}"
compile value.c -fPIC <<<'int which(void); int value(void) { return which(); }'
expect_update "${link[@]}"
expect_output 1 run ./prog
value_object 0
expect_update "${link[@]}"
expect_no_match libone needed_libraries prog
