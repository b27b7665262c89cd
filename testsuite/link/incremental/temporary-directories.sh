# rustc names a new directory and new objects on each link. The archives are then not opened again, but a file
# in the new directory still counts.
gild_only
printing_main
mkdir lasting
compile base.c -fPIC <<<'int base(void) { return 10; }'
$AR rcs lasting/libbase.a base.o
compile base.c -fPIC <<<'int base(void) { return 20; }'
# next NUMBER: replaces the temporary directory.
next() {
    rm -rf temporary*
    mkdir "temporary$1"
    compile value.c -fPIC <<<"int base(void); int value(void) { return base() + $1; }"
    mv value.o "temporary$1/value$1.o"
    link=(main.o "temporary$1/value$1.o" "-L$PWD/temporary$1" -Llasting -lbase -o prog "-Wl,--dependency-file=list")
}
next 1
expect_full_link '' "${link[@]}"
next 2
expect_update "${link[@]}"
expect_output 12 run ./prog
expect_match value2.o cat list

$AR rcs temporary2/libbase.a base.o
expect_update "${link[@]}"
expect_output 22 run ./prog
next 3
expect_update "${link[@]}"
expect_output 13 run ./prog
next 4
$AR rcs temporary4/libbase.a base.o
expect_update "${link[@]}"
expect_output 24 run ./prog

# An object that leaves the command leaves the list too.
compile extra.c -fPIC <<<'int extra;'
expect_update extra.o "${link[@]}"
expect_match extra.o cat list
expect_update "${link[@]}"
expect_no_match extra.o cat list

# What is named like an object may be a script.
echo 'INPUT(base.o)' >script.o
expect_update script.o "${link[@]}"
expect_match '^base.o:' cat list
