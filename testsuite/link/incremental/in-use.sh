# A hard link, a running program and a loaded library keep the old contents.
gild_only
only_on x86_64
printing_main
value_object 1
expect_full_link '' main.o value.o -o prog
ln prog kept
value_object 2
$CXX main.o value.o -o prog -Wl,--incremental
expect_output 1 ./kept
expect_output 2 ./prog

# edit_while_running PROGRAM LINK-ARGUMENT...
edit_while_running() {
    mkfifo input output
    "$1" wait <input >output &
    exec 3>input 4<output
    read -r before <&4
    value_object $((before + 1))
    expect_update "${@:2}"
    echo >&3
    read -r after <&4
    exec 3>&- 4<&-
    wait
    rm input output
    expect_equal "$before" "$after"
    expect_output $((before + 1)) "$1"
}
edit_while_running ./prog main.o value.o -o prog

expect_full_link '' -shared value.o -o libvalue.so
$CC main.o ./libvalue.so -o user
edit_while_running ./user -shared value.o -o libvalue.so

value_object 9
expect_update main.o value.o -o second -Wl,--incremental-base=prog
expect_output 9 ./second
expect_output 3 ./prog
