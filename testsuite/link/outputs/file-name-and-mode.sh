# The output is a.out by default, is executable as far as the umask allows, and replaces a longer file.
bare_start
umask 027
$LD start.o
expect_output 750 stat -c %a a.out
head -c 3000000 /dev/zero >longer
$LD start.o -o longer
cmp a.out longer
