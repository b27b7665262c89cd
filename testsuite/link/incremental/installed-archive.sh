# The members of an archive that seems installed are not hashed. An edit to one is linked all the same.
gild_only
only_on x86_64
printing_main
compile other.c -fPIC <<<'int other(void) { return 10; }'
for number in 1 2 3; do
    compile value.c -fPIC <<<"int other(void); int value(void) { return other() + $number; }"
    $AR rcs libvalue.a value.o other.o
    touch -d '1 year ago' libvalue.a
    if ((number == 1)); then
        expect_full_link '' main.o "$PWD/libvalue.a" -o prog
    else
        expect_update main.o "$PWD/libvalue.a" -o prog
    fi
    expect_output 1$number ./prog
done
