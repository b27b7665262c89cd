# An update writes a map of the output that it has made.
gild_only
printing_main
value_object 1
compile helper.c -fPIC <<<'int helper(void) { return 5; }'
$AR rcs libhelper.a helper.o
link=(main.o value.o libhelper.a -o prog "-Wl,-Map=map")
expect_full_link '' "${link[@]}"
expect_no_match 'helper\.o' cat map

rm map
expect_update "${link[@]}"
expect_match '^ \.text .* main\.o$' cat map

compile value.c -fPIC <<<'int helper(void), added = 2; int value(void) { return helper() + helper() + added; }'
expect_update "${link[@]}"
expect_output 12 run ./prog
expect_match '^libhelper\.a\(helper\.o\) +value\.o \(helper\)' cat map
for name in main value helper added; do
    expect_that "$(awk -v name=$name '$2 == name { print $1 }' map) == $(symbol_address prog $name)"
done
expect_that "$(awk '/^\.text / { print $3 }' map) == $(section_size prog .text)"

mv main.o renamed.o
expect_update renamed.o "${link[@]:1}"
expect_match '^ \.text .* renamed\.o$' cat map
expect_no_match ' main\.o' cat map
