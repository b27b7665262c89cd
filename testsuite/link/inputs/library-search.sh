# -l takes the first directory that has the library, and there the shared one unless -Bstatic is in force.
# -l:NAME looks for that very name, and -L counts wherever it stands.
mkdir both static
shared_library both/libvalue.so -Wl,-soname,libvalue.so <<<'int value(void) { return 1; }'
compile two.c <<<'int value(void) { return 2; }'
compile three.c <<<'int value(void) { return 3; }'
$AR rcs both/libvalue.a two.o
$AR rcs static/libvalue.a three.o
compile main.c <<<'int value(void); int main(void) { return value(); }'

expect_choice() {
    $CC main.o "${@:2}" -Wl,-rpath,both -o prog
    expect_status $1 run ./prog
}
expect_choice 1 -Lboth -Lstatic -lvalue
expect_choice 3 -Lstatic -Lboth -lvalue
expect_choice 2 -Lboth -Wl,-Bstatic -lvalue -Wl,-Bdynamic
expect_choice 2 -Lboth -l:libvalue.a
expect_choice 1 -Wl,-lvalue,-Lboth
expect_choice 1 -Lboth -Wl,--push-state,-Bstatic,--pop-state -lvalue
