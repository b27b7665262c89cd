# The output gets the permissions that the umask of its last link allows.
gild_only
printing_main
for mask in 022 077 002; do
    umask $mask
    for number in 1 2; do
        value_object $number
        $CC main.o value.o -o prog -Wl,--incremental
        expect_that "0$(stat -c %a prog) == (0777 & ~$mask)"
    done
done
