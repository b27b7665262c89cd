# The segments of .dynamic and .eh_frame_hdr have the sizes of those sections, without their slack.
gild_only
printing_main
check_segments() {
    for pair in DYNAMIC:.dynamic GNU_EH_FRAME:.eh_frame_hdr; do
        size=$($READELF --segments prog | awk -v type="${pair%:*}" '$1 == type { print $5 }')
        expect_that "$size == $(section_size prog "${pair#*:}")"
    done
}
link=("-Wl,--as-needed" main.o value.o -o prog)
compile value.c -fPIC -fexceptions <<<'int value(void) { return 1; }'
expect_full_link '' "${link[@]}"
check_segments
compile value.c -fPIC -fexceptions <<<'double cbrt(double); volatile double x = 27;
    double root(void) { return cbrt(x); } int value(void) { return root() + .5; }'
expect_update "${link[@]}"
check_segments
expect_output 3 run ./prog
