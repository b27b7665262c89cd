# What cannot be patched is linked in full, and --stats says why.
gild_only
only_on x86_64 sparc32
printing_main
number=0
after_edit() {
    value_object $((++number))
    expect_full_link "$@" main.o value.o -o prog
    expect_output $number run ./prog
}
after_edit 'no state'
after_edit 'options.* have changed' -Wl,-z,now
after_edit 'options.* have changed'

printf x | dd of=prog bs=1 seek=9 conv=notrunc status=none
after_edit 'something else has changed the output'
rm "$(entry_of prog)"/image*
after_edit 'cannot open the old output'

$CXX main.o value.o -o other -Wl,--incremental
state=$(entry_of prog)/state
cp "$(entry_of other)/state" "$state"
after_edit 'something else has changed the output'
truncate -s -100 "$state"
after_edit 'state is damaged'
echo rubbish >"$state"
after_edit 'state is damaged'

# A page that no update reads may be damaged unnoticed.
for ((page = 0; page < $(stat -c %s "$state") / 4096; page += 1 + page / 2)); do
    printf '\377\1\377\1' | dd of="$state" bs=1 seek=$((page * 4096 + 20)) conv=notrunc status=none
    value_object $((++number))
    $CXX main.o value.o -o prog -Wl,--incremental
    expect_output $number run ./prog
done

after_edit 'do not support --icf' -Wl,--icf=all
[[ ! -e $state ]]
after_edit 'do not support --size-map' -Wl,--size-map=map
after_edit 'do not support -z text-unlikely-segment' -Wl,-z,text-unlikely-segment
after_edit 'no state' -Wl,--icf=all,--icf=none
value_object 0
expect_update -Wl,--icf=all,--icf=none,--no-demangle main.o value.o -o prog
expect_match 'no state is kept: .*--defsym' $CXX main.o value.o -o prog -Wl,--incremental,--stats,--defsym=x=x2,--defsym=x2=value

$CXX main.o value.o -o prog -Wl,--incremental,--incremental-patch=0
compile value.c -fPIC <<<'int value(void) { volatile int x = 1; x *= 3; x += 4; return x; }'
expect_full_link 'slack of .* is used up' main.o value.o -o prog -Wl,--incremental-patch=0
expect_output 7 run ./prog
