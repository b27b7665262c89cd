# binutils can rewrite every kind of program without a complaint, and it still runs.
compile main.c -g -fPIC <<<'__thread int value = 19; int main(void) { return value; }'
for mode in "${ALL_MODES[@]}"; do
    $CC $mode main.o -o prog
    expect_no_match . $OBJCOPY prog copied
    expect_no_match . $STRIP prog -o stripped
    expect_status 19 run ./copied
    expect_status 19 run ./stripped
done
