# A script that only names files allows updates. Any other command gets a full link.
gild_only
printing_main
echo 'SEARCH_DIR(.); INCLUDE included.ld' >inputs.ld
echo 'INPUT(value.o)' >included.ld
value_object 1
expect_full_link '' main.o inputs.ld -o prog
value_object 2
expect_update main.o inputs.ld -o prog
expect_output 2 run ./prog

for command in 'EXTERN(value)' 'ENTRY(_start)' 'other = 1;' 'FORCE_COMMON_ALLOCATION' 'VERSION { V1 { value; }; }'; do
    echo "INPUT(value.o) $command" >included.ld
    expect_match 'no state is kept: a script' $CXX main.o inputs.ld -o prog -Wl,--incremental,--stats
done
