# An edit is seen even if it keeps the file, its size and its modification time.
gild_only
only_on x86_64
printing_main
for number in 1 2; do
    value_object $number
    mv value.o $number.o
done
cp 1.o value.o
expect_full_link '' main.o value.o -o prog
for number in 2 1 2 1; do
    touch -r value.o time
    dd if=$number.o of=value.o conv=notrunc status=none
    touch -r time value.o
    expect_update main.o value.o -o prog
    expect_output $number run ./prog
done

# With nothing to do, the output still gets newer than its inputs, for make.
cp prog before
touch main.o
expect_update main.o value.o -o prog
[[ ! main.o -nt prog ]]
expect_output 1 run ./prog
