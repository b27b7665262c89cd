# Under --gc-sections, an edit may bring unchanged code to life, and new code that nothing uses stays out.
gild_only
printing_main
compile far.c -fPIC -ffunction-sections <<<'int far(void) { return 40; }'
compile near.c -fPIC -ffunction-sections <<<'int far(void); int near(void) { return far() + 2; }'
link=("-Wl,--gc-sections" main.o value.o near.o far.o -o prog)
value_object 1
expect_full_link '' "${link[@]}"
expect_no_match ' near$' $NM prog

compile value.c -fPIC -ffunction-sections <<<'int near(void), absent(void); int value(void) { return near(); }
    int unused(void) { return absent(); }'
expect_update "${link[@]}"
expect_output 42 run ./prog
expect_no_match unused $NM prog
