# libtool deletes the output before each link, and Cargo also hard-links it afterwards. Both get updates, and no
# other name of an old version ever changes.
gild_only
printing_main
value_object 1
expect_full_link '' main.o value.o -o prog

for number in 2 3; do
    rm prog
    value_object $number
    expect_update main.o value.o -o prog
    expect_output $number run ./prog
done
rm prog
expect_update main.o value.o -o prog
expect_output 3 run ./prog

# Each version changes other pages than the one before, which the spare image then lacks.
# Only a large output has a spare.
compile ballast.c <<<'__asm__(".data; .fill 9 << 20, 1, 1");'
$CXX main.o value.o ballast.o -o prog -Wl,--incremental-full
for number in {4..9}; do
    ln -f prog uplifted
    cp prog before
    rm prog
    compile value.c -fPIC <<<"int table[4000] = { [$number % 4 * 1000] = $number };
        int value(void) { return table[0] + table[1000] + table[2000] + table[3000]; }"
    $CXX main.o value.o ballast.o -o prog -Wl,--incremental,--stats 2>>messages
    expect_output "$number" run ./prog
    cmp uplifted before
done
expect_no_match 'full link' tail -n +4 messages
if grep -q 'spare copy' messages; then
    expect_equal 4 "$(grep '^incremental' messages | tail -n 4 | grep -c 'updated the spare copy')"
fi

# Every version is kept.
$CXX main.o value.o -o prog -Wl,--incremental-full
for number in 10 11 12 13; do
    value_object $number
    expect_update main.o value.o -o prog
    ln prog version$number
done
for number in 10 11 12 13; do
    expect_output $number run ./version$number
done

# The new output has the mode and the time of a new file.
mode=$(stat -c %a prog)
rm version13
chmod 400 prog
expect_update main.o value.o -o prog
expect_equal "$mode" "$(stat -c %a prog)"
touch value.o
expect_update main.o value.o -o prog
[[ ! value.o -nt prog ]]

# A link that fails leaves the state for the next.
compile value.c -fPIC <<<'int missing(void); int value(void) { return missing(); }'
rm prog
expect_status 1 $CXX main.o value.o -o prog -Wl,--incremental
value_object 14
expect_update main.o value.o -o prog
expect_output 14 run ./prog
